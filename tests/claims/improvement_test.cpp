// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/claims/improvement.hpp>
#include <pomgeo/claims/stochasticity.hpp>

#include "claims/helpers.hpp"

namespace pomgeo::test {
namespace {

Pomdp with_any_sense(const Pomdp& model, Random& random) {
  PomdpData data = model.data();
  if (random.one_in(2)) data.sense = Sense::minimise;
  return Pomdp(std::move(data));
}

std::vector<Policy> deterministic_policies(const Pomdp& model) {
  std::vector<Indices> choices{{}};
  for (std::size_t s = 0; s < model.observation_count(); ++s) {
    std::vector<Indices> longer;
    for (const Indices& choice : choices)
      for (const std::size_t a : model.actions_on(s)) longer.emplace_back(choice).push_back(a);
    choices = longer;
  }
  std::vector<Policy> policies;
  policies.reserve(choices.size());
  for (const Indices& choice : choices) policies.push_back(deterministic_policy(model, choice));
  return policies;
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
  }
  CHECK(
      judge_deterministic_optimum(data_model("example3").fully_observed(), {0, 2, 2, 0}).verdict ==
      Verdict::fails);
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
  CHECK(checked("policy-improvement", model.with_discount(1)).verdict == Verdict::inapplicable);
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
