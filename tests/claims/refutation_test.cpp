// SPDX-License-Identifier: GPL-3.0-or-later
// A check that cannot fail proves nothing. Each claim's own judge must accept one input and reject
// another that differs from it in one way.
#include <pomgeo/claims/improvement.hpp>
#include <pomgeo/claims/mdp_optimum.hpp>
#include <pomgeo/claims/ortner.hpp>
#include <pomgeo/claims/pieces.hpp>
#include <pomgeo/claims/stochasticity.hpp>
#include <pomgeo/claims/vertices.hpp>
#include <pomgeo/polytope/definitions.hpp>
#include <pomgeo/polytope/listing.hpp>

#include <functional>
#include <map>

#include "claims/helpers.hpp"

namespace pomgeo::test {
namespace {

using Trial = std::function<Finding(bool broken)>;

Trial on_two_models(const char* claim, const char* good, const char* bad) {
  return [=](bool broken) { return checked(claim, data_model(broken ? bad : good)); };
}

template <class Check>
Trial with_a_lower_bound(Check check, const char* name, std::size_t bound) {
  return [=](bool broken) { return check(data_model(name), broken ? bound - 1 : bound, {}); };
}

// Example 10 with its ambiguous observation left free: G is no product, and F is not convex.
template <class Check>
Trial with_nothing_fixed(Check check) {
  return [=](bool broken) {
    return check(data_model("example10"), broken ? Indices{} : Indices{0}, {});
  };
}

Trial with_a_wrong_known_law(const Combination& target, const Policy& policy) {
  return [=](bool broken) {
    const Pomdp mdp = data_model("ortner-example-2-2");
    const auto law_of = [&](const Policy& played) {
      return stationary_laws(policy_chain(mdp, played).chain).front();
    };
    KnownLaws known{{0, 1, 2}, {{0, 0, 0}, {0, 1, 0}, {1, 0, 1}, {1, 1, 0}}, {}};
    for (const Word& word : known.words)
      known.laws.push_back(law_of(deterministic_policy(mdp, word)));
    if (broken) std::swap(known.laws[1][0], known.laws[1][1]);
    return judge_ortner(known, target, law_of(policy));
  };
}

Finding with_a_cycle_missing(bool broken) {
  Matrix cycles = points_of(list_vertices(Polytope::kirchhoff(3)));
  if (broken) cycles.pop_back();
  return judge_kirchhoff(enumerate_vertices(kirchhoff_system(3)), cycles);
}

// Cut J by p(2, 1) = p(2, 2), and it has a vertex that mixes.
Finding with_j_cut(bool broken) {
  const Pomdp model = data_model("example4");
  LinearSystem system = j_system(model);
  if (broken) system.equations.push_back({0, {{2, 1}, {3, -1}}});
  return judge_j_vertices(model, enumerate_vertices(system));
}

Finding with_a_worse_mdp_policy(bool broken) {
  const Pomdp mdp = data_model("example3").fully_observed();
  const Indices choice = broken ? Indices{0, 2, 2, 0} : Indices{0, 1, 0, 0};
  return judge_deterministic_optimum(
      mdp, mdp_witness(mdp, choice, evaluate(mdp, deterministic_policy(mdp, choice))));
}

Finding with_an_ambiguous_observation_pure(bool broken) {
  const Pomdp model =
      data_model("thm7-tight-u2k2").with_criterion(Criterion::from_discount(ratio(9, 10)));
  return check_deterministic_except(model, broken ? Indices{0} : Indices{0, 1});
}

Finding with_a_value_lowered(bool broken) {
  const Pomdp model = data_model("discount-vs-average");
  const Policy policy = uniform_policy(model);
  const Evaluation before = evaluate(model, policy);
  Vector after = before.values;
  if (broken) after.back() -= 1;
  return judge_policy_improvement(model, before, policy, after);
}

Finding with_a_law_that_moves(bool broken) {
  const Pomdp model = data_model("discount-vs-average");
  const auto [chain, reward] = policy_chain(model, uniform_policy(model));
  return judge_value_identity(model, broken ? Matrix{{1, 0}} : stationary_laws(chain), reward,
                              discounted_values(chain, reward, model.discount()));
}

std::map<std::string_view, Trial> trials() {
  const Rational third = ratio(1, 3);
  const Rational half = ratio(1, 2);
  return {
      {"kirchhoff", with_a_cycle_missing},
      {"j-vertices", with_j_cut},
      {"deterministic-optimum", with_a_worse_mdp_policy},
      {"stochasticity", with_a_lower_bound(check_optimum_within, "thm7-tight-u2k2", 2)},
      {"constructive", with_a_lower_bound(check_reduction_within, "thm7-tight-u2k2", 2)},
      {"sharp-bound", with_a_lower_bound(check_optimum_within, "thm7-two-states-three-actions", 1)},
      {"tightness", on_two_models("tightness", "thm7-tight-u2k2", "thm7-two-states-three-actions")},
      {"best-pair", with_a_lower_bound(check_best_pair_within, "thm7-tight-u2k2", 2)},
      {"decomposition", with_nothing_fixed(check_decomposition)},
      {"faces-of-g", on_two_models("faces-of-g", "example10", "prop9-hexagon")},
      {"convexity", with_nothing_fixed(check_convexity)},
      {"discounted-determinism", with_an_ambiguous_observation_pure},
      {"policy-improvement", with_a_value_lowered},
      {"value-identity", with_a_law_that_moves},
      {"unichain", on_two_models("unichain", "example4", "example1-n3")},
      {"irreducible", on_two_models("irreducible", "ortner-example-2-2", "example4")},
      {"ortner", with_a_wrong_known_law(combination_of({1, 1, 1}), {{0, 1}, {0, 1}, {0, 1}})},
      {"ortner-randomised",
       with_a_wrong_known_law(combination_from_lambda({Vector{third}, Vector{half}, Vector{0}}),
                              {{third, 1 - third}, {half, half}, {0, 1}})}};
}

TEST_CASE("every listed claim has an input on which it holds, and one on which it fails") {
  const auto known = trials();
  CHECK(known.size() == all_claims().size());
  for (const Claim& claim : all_claims()) {
    INFO(std::string(claim.name));
    REQUIRE_MESSAGE(known.contains(claim.name), "a new claim needs a trial in this file");
    CHECK(known.at(claim.name)(false).verdict == Verdict::holds);
    CHECK(known.at(claim.name)(true).verdict == Verdict::fails);
  }
}

}  // namespace
}  // namespace pomgeo::test
