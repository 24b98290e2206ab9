// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/claims/improvement.hpp>
#include <pomgeo/claims/mdp_optimum.hpp>
#include <pomgeo/claims/stochasticity.hpp>

#include "claims/helpers.hpp"

namespace pomgeo::test {
namespace {

Pomdp with_any_sense(const Pomdp& model, Random& random) {
  PomdpData data = model.data();
  if (random.one_in(2)) data.sense = Sense::minimise;
  return Pomdp(std::move(data));
}

TEST_CASE("Theorem 5's policy beats all others, and a worse one is rejected") {
  for (const auto seed : seeds(60)) {
    CAPTURE(seed);
    Random random{seed};
    const Rational discount = random.one_in(2) ? Rational(1) : random.discount();
    const Pomdp mdp = with_any_sense(random.model(4, 2, 2, discount), random).fully_observed();
    const Finding finding = checked("deterministic-optimum", mdp);
    REQUIRE(finding.verdict == Verdict::holds);
    const Rational best = finding.evidence.at("value").as<Real>().lower();
    std::vector<Policy> rivals = deterministic_policies(mdp);
    rivals.push_back(random.policy(mdp));
    for (const Policy& rival : rivals)
      REQUIRE((mdp.sense() == Sense::maximise ? 1 : -1) * cmp(best, expected_reward(mdp, rival)) >=
              0);

    for (const Policy& rival : deterministic_policies(mdp)) {
      Indices choice;
      for (const Indices& played : support_of(rival)) choice.push_back(played.front());
      const Evaluation evaluation = evaluate(mdp, rival);
      if (evaluation.reward != best)
        REQUIRE(judge_deterministic_optimum(mdp, mdp_witness(mdp, choice, evaluation)).verdict ==
                Verdict::fails);
    }
  }
}

TEST_CASE("Theorem 5's judge trusts neither the policy nor its numbers") {
  for (const Rational& discount : {Rational(1), ratio(1, 2)}) {
    const Pomdp mdp =
        data_model("example3").with_criterion(Criterion::from_discount(discount)).fully_observed();
    const Indices best{0, 1, 0, 0};
    const MdpWitness right = mdp_witness(mdp, best, evaluate(mdp, deterministic_policy(mdp, best)));
    REQUIRE(judge_deterministic_optimum(mdp, right).verdict == Verdict::holds);
    MdpWitness borrowed = right;
    borrowed.choice[1] = 0;
    CHECK(judge_deterministic_optimum(mdp, borrowed).verdict == Verdict::fails);
    // A true upper bound, but one that the policy does not attain.
    MdpWitness inflated = right;
    for (Rational& x : mdp.is_discounted() ? inflated.potential : inflated.gain) x += 1;
    CHECK(judge_deterministic_optimum(mdp, inflated).verdict == Verdict::fails);
  }
}

TEST_CASE("Theorem 5 holds where a large reward leads into a poor class") {
  const Pomdp mdp = parse_model(R"({"transition": [[[1,0],[0,1]], [[0,1],[0,1]]],
      "observation": [[1,0],[0,1]], "reward": [[1,100],[0,0]], "start": [1,0]})",
                                "test")
                        .for_policies();
  const Finding finding = checked("deterministic-optimum", mdp);
  CHECK(finding.verdict == Verdict::holds);
  CHECK(finding.evidence.at("value").as<Real>().lower() == 1);
}

TEST_CASE("Lemma 16 checks its hypothesis, and rejects planted values") {
  const Pomdp model = data_model("discount-vs-average");
  ClaimOptions options;
  options.policy = deterministic_policy(model, {0, 0});
  options.other_policy = deterministic_policy(model, {1, 0});
  if (checked("policy-improvement", model, options).verdict == Verdict::inapplicable)
    std::swap(options.policy, options.other_policy);
  CHECK(checked("policy-improvement", model, options).verdict == Verdict::holds);
  CHECK(judge_policy_improvement(model, evaluate(model, *options.policy), *options.other_policy,
                                 {0, 0})
            .verdict == Verdict::fails);
  std::swap(options.policy, options.other_policy);
  CHECK(checked("policy-improvement", model, options).verdict == Verdict::inapplicable);
  CHECK(checked("policy-improvement", model.with_criterion({})).verdict == Verdict::inapplicable);
}

TEST_CASE("the value identity fails for a law that is not stationary") {
  const Pomdp model = data_model("discount-vs-average");
  const auto [chain, reward] = policy_chain(model, uniform_policy(model));
  const Vector values = discounted_values(chain, reward, model.discount());
  CHECK(judge_value_identity(model, stationary_laws(chain), reward, values).verdict ==
        Verdict::holds);
  CHECK(judge_value_identity(model, {{1, 0}}, reward, values).verdict == Verdict::fails);
}

TEST_CASE("any policy comes within the sharp bound at no loss, unless the hypothesis fails") {
  std::size_t reduced_count = 0;
  for (const auto seed : seeds(200)) {
    CAPTURE(seed);
    Random random{seed};
    const Rational discount = random.one_in(2) ? Rational(1) : random.discount();
    const Pomdp model = with_any_sense(random.model(random.between(2, 5), 3, 4, discount), random);
    ClaimOptions options;
    options.seed = seed;
    const Finding finding =
        check_reduction_within(model, model.sharp_stochasticity_bound(), options);
    if (finding.verdict != Verdict::holds)
      REQUIRE(checked("unichain", model).verdict == Verdict::fails);
    reduced_count += count_at(finding, "stochasticity") < count_at(finding, "given_stochasticity");
    if (!model.is_discounted()) continue;
    REQUIRE(finding.verdict == Verdict::holds);
    REQUIRE(checked("value-identity", model, options).verdict == Verdict::holds);
    REQUIRE(checked("policy-improvement", model, options).verdict != Verdict::fails);
  }
  CHECK(reduced_count > 150);
  CHECK(check_reduction_within(data_model("thm7-tight-u2k2"), 1).verdict == Verdict::fails);
}

TEST_CASE("unichain and irreducible agree with trying every deterministic policy") {
  std::size_t unichain_count = 0;
  std::size_t irreducible_count = 0;
  for (const auto seed : seeds(400)) {
    CAPTURE(seed);
    Random random{seed};
    const Pomdp model =
        random.model(random.between(2, 7), random.between(1, 4), random.between(2, 3));
    bool unichain = true;
    bool irreducible = true;
    for (const Policy& policy : deterministic_policies(model)) {
      const auto classes = recurrent_classes(policy_chain(model, policy).chain);
      unichain = unichain && classes.size() == 1;
      irreducible = irreducible && classes.front().states.size() == model.state_count();
    }
    const Finding finding = checked("unichain", model);
    REQUIRE(finding.verdict == (unichain ? Verdict::holds : Verdict::fails));
    if (!unichain) REQUIRE(finding.evidence.at("recurrent_classes").as<List>().size() > 1);
    REQUIRE(checked("irreducible", model).verdict ==
            (irreducible ? Verdict::holds : Verdict::fails));
    unichain_count += unichain ? 1 : 0;
    irreducible_count += irreducible ? 1 : 0;
  }
  CHECK((0 < irreducible_count && irreducible_count < unichain_count && unichain_count < 400));
}

}  // namespace
}  // namespace pomgeo::test
