// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/closed_form.hpp>
#include <pomgeo/claims/search.hpp>
#include <pomgeo/claims/stochasticity.hpp>

#include "claims/helpers.hpp"
#include "claims/optima.hpp"

namespace pomgeo::test {
namespace {

TEST_CASE("Theorem 7 holds where its bound says something") {
  const Finding finding = checked("stochasticity", data_model("maze"));
  CHECK(finding.verdict == Verdict::holds);
  CHECK(count_at(finding, "bound") == 6);
  CHECK(count_at(finding, "stochasticity") == 1);
  CHECK_FALSE(finding.evidence.at("trivial").as<bool>());

  const Pomdp pair = data_model("thm7-two-states-three-actions");
  CHECK(checked("stochasticity", pair).evidence.at("trivial").as<bool>());
  CHECK(checked("sharp-bound", pair).verdict == Verdict::holds);
  CHECK_FALSE(checked("sharp-bound", pair).evidence.at("trivial").as<bool>());
}

TEST_CASE("a bound that is one too low fails, for the optimum and for the best pair") {
  const Pomdp model = data_model("thm7-tight-u2k2");
  CHECK(check_optimum_within(model, 2).verdict == Verdict::holds);
  CHECK(check_optimum_within(model, 1).verdict == Verdict::fails);
  CHECK(checked("best-pair", model).verdict == Verdict::holds);
  CHECK(check_best_pair_within(model, 1).verdict == Verdict::fails);
}

TEST_CASE("tightness finds the least stochasticity") {
  const Finding tight = checked("tightness", data_model("thm7-tight-u2k2"));
  CHECK(tight.verdict == Verdict::holds);
  CHECK(count_at(tight, "least_stochasticity") == 2);
  const Finding slack = checked("tightness", data_model("thm7-two-states-three-actions"));
  CHECK(slack.verdict == Verdict::fails);
  CHECK(count_at(slack, "least_stochasticity") == 1);
}

TEST_CASE("without an optimum Theorem 7 is inapplicable, while a best pair exists") {
  ClaimOptions options;
  options.deadline = Deadline(0.3);
  const Pomdp model = data_model("sup-not-attained");
  CHECK(checked("stochasticity", model, options).verdict == Verdict::inapplicable);
  options.deadline = Deadline(20);
  CHECK(checked("best-pair", model, options).verdict == Verdict::holds);
}

TEST_CASE("Theorem 15 fails if an ambiguous observation is taken for unambiguous") {
  const Pomdp model =
      data_model("thm7-tight-u2k2").with_criterion(Criterion::from_discount(ratio(9, 10)));
  CHECK(check_deterministic_except(model, {0}).verdict == Verdict::fails);
  CHECK(checked("discounted-determinism",
                data_model("example3").with_criterion(Criterion::from_discount(ratio(9, 10))))
            .verdict == Verdict::holds);
}

TEST_CASE("an optimum with needless randomness does not count against a claim") {
  const Pomdp model = data_model("example3").with_criterion(Criterion::from_discount(ratio(1, 2)));
  Solution whole = solve(model);
  // In observation 0 every action does the same.
  whole.policy[0] = to_real(uniform_policy(model))[0];
  CHECK(count_at(judge_optimum_within(model, whole, 2), "stochasticity") == 0);
  CHECK(count_at(judge_deterministic_except(model, whole, {1}), "stochasticity") == 0);
}

TEST_CASE("the checks' optimum comes from the search that the theorems do not prune") {
  RandomModelOptions family;
  family.states = 4;
  family.observations = 3;
  family.actions = 3;
  family.criterion = Criterion::from_discount(ratio(9, 10));
  SolveOptions plain;
  plain.rules = Rules::elementary;
  std::size_t told_apart = 0;
  for (std::uint64_t seed = 0; seed < 200 && told_apart == 0; ++seed) {
    const Pomdp model = random_model(family, seed);
    const std::uint64_t nodes = claims::SharedOptimum(model, {}).solution().nodes;
    REQUIRE(nodes == solve(model, plain).nodes);
    told_apart += nodes != solve(model).nodes ? 1 : 0;
  }
  CHECK(told_apart > 0);
}

TEST_CASE("the closed forms have the known minimal polynomials") {
  CHECK(closed_form(reset_chain(1, 1)).reward.lower() == ratio(1, 2));
  CHECK(closed_form(reset_chain(1, 3)).reward.polynomial() ==
        IntegerPolynomial{2, -86, 323, -409, 171});
  CHECK(closed_form(data_model("example19-k3")).reward.polynomial() ==
        IntegerPolynomial{243, -32508, 121986, -150876, 61411});
  CHECK(closed_form(data_model("example22-u2k2-thalf")).reward.polynomial() ==
        IntegerPolynomial{1, -364, 8918, -18188, 9649});
  CHECK(closed_form(reset_chain(2, 3)).reward.decimal(20) ==
        decimal(Rational("93833006613322291456/100000000000000000000000"), 20));
  CHECK(closed_form(reset_chain(1, 6)).reward.polynomial().size() == 33);
  CHECK_THROWS_AS((void)closed_form(data_model("maze")), InputError);
  CHECK_THROWS_AS((void)closed_form(reset_chain(3, 9)), InputError);
}

TEST_CASE("the closed form is the solver's optimum for seeded t, and another chain's is not") {
  for (const auto seed : seeds(6)) {
    CAPTURE(seed);
    Random random{seed};
    Matrix t = seed % 2 == 0 ? zero_matrix(2, 2) : zero_matrix(1, 3);
    for (Vector& row : t)
      for (Rational& chance : row) chance = ratio(random.between(1, 5), 5);
    const Pomdp model = reset_chain(t);
    REQUIRE(judge_closed_form(model, closed_form(model)).verdict == Verdict::holds);
  }
  CHECK(
      judge_closed_form(reset_chain(1, 2), closed_form(reset_chain(1, 2, {ratio(1, 2)}))).verdict ==
      Verdict::fails);
}

TEST_CASE("a closed form whose policy is only enclosed is not confirmed") {
  const Pomdp model = reset_chain(1, 2);
  ClosedForm form = closed_form(model);
  form.policy[0][0] = Real::enclosure(0, 1);
  CHECK(judge_closed_form(model, form).verdict == Verdict::undecided);
}

TEST_CASE("the search keeps a smallest counterexample, the same on any number of threads") {
  SearchOptions options;
  options.count = 40;
  options.family.successors = 1;
  const SearchResult both = search_counterexamples(claim_named("unichain"), options);
  CHECK(both.verdict() == Verdict::fails);
  CHECK(both.with(Verdict::holds) + both.with(Verdict::fails) == 40);
  REQUIRE(both.smallest.has_value());
  CHECK(both.smallest->model.state_count() == 2);
  CHECK(checked("unichain", both.smallest->model).verdict == Verdict::fails);
  options.claim.threads = 1;
  const SearchResult one = search_counterexamples(claim_named("unichain"), options);
  CHECK(one.tally == both.tally);
  CHECK(one.smallest->model.data() == both.smallest->model.data());
}

TEST_CASE("no theorem about optima fails on seeded models") {
  SearchOptions options;
  options.count = 6;
  options.family.states = 4;
  options.family.observations = 3;
  options.seconds_each = 20;
  for (const char* claim : {"stochasticity", "sharp-bound", "best-pair", "discounted-determinism"})
    CHECK(search_counterexamples(claim_named(claim), options).with(Verdict::holds) == 6);
}

}  // namespace
}  // namespace pomgeo::test
