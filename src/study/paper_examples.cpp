// SPDX-License-Identifier: GPL-3.0-or-later
// Sections 2 and 4 and Appendix C of Montufar, Ghazi-Zahedi and Ay.
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/claims/catalogue.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/symbolic/formula.hpp>

#include <algorithm>

#include "study/paper_items.hpp"

namespace pomgeo::study {
namespace {

Outcome uniform_is_optimal(const Pomdp& model, const ClaimOptions& options) {
  const Solution best = proved_optimum(model, options);
  return {equals(best.value, expected_reward(model, uniform_policy(model))),
          {{"policy", best.policy.front()}, {"reward", best.value}}};
}

Outcome maze_needs_randomness(const ClaimOptions& options) {
  const Pomdp maze = reconstructed_maze();
  const Solution best = proved_optimum(maze, options);
  const Solution pure = proved_optimum(maze, options, 0);
  const std::vector<Real>& corridor = best.policy[maze.sensor(2).front().index];
  return {pure.value.is_zero() && !corridor[1].is_zero() && !corridor[3].is_zero(),
          {{"best_deterministic", pure.value},
           {"east_in_cell_3", corridor[1]},
           {"reward", best.value}}};
}

Outcome hidden_state_changes_the_action(const ClaimOptions& options) {
  const Pomdp model = witness("example3");
  const Solution seen = proved_optimum(model.fully_observed(), options);
  const Solution hidden = proved_optimum(model, options);
  return {equals(seen.policy[1][1], 1) && equals(seen.policy[2][0], 1) &&
              equals(hidden.policy[1][2], 1),
          {{"fully_observed", seen.value}, {"reward", hidden.value}}};
}

// Except where the agent never switches, the reward is one rational function of P(stay). If that is
// a rising line which ends above the reward of never switching, no policy is best.
Outcome optimum_exists(const ClaimOptions& /*options*/) {
  const Pomdp model = witness("sup-not-attained");
  const Formula inside = formula(model);
  const RationalFunction& reward = inside.reward;
  const Policy staying = deterministic_policy(model, {0});
  const Rational supremum = inside.value_at(reward, staying).value();
  const Rational at_the_end = expected_reward(model, staying);
  const Polynomial probability{{1, {{0, 1}}}};
  const bool rising_line = reward.coefficient > 0 && reward.powers.size() == 1 &&
                           reward.powers[0].exponent == 1 &&
                           inside.factors[reward.powers[0].base] == probability;
  return {!rising_line || at_the_end >= supremum,
          {{"model", "sup-not-attained"}, {"supremum", supremum}, {"never_switching", at_the_end}}};
}

Outcome laws_converge(const ClaimOptions& /*options*/) {
  const Pomdp model = reset_chain(1, 1);
  const Evaluation result = evaluate(model, uniform_policy(model));
  const std::size_t period = result.classes.front().period;
  return {period == 1,
          {{"period_of_the_reset_chain_with_one_action", period}, {"law", result.law}}};
}

Outcome larger_values_can_earn_less(const ClaimOptions& /*options*/) {
  const Pomdp model = witness("discount-vs-average");
  const Policy first = deterministic_policy(model, {0, 0});
  const Policy second = deterministic_policy(model, {1, 0});
  const Matrix values{evaluate(model, first).values, evaluate(model, second).values};
  const Vector averages{expected_reward(model.with_criterion({}), first),
                        expected_reward(model.with_criterion({}), second)};
  const int order = cmp(averages[0], averages[1]);
  const auto opposed = [&](const Rational& x, const Rational& y) { return order * cmp(x, y) < 0; };
  return {std::ranges::equal(values[0], values[1], opposed),
          {{"values", Datum(values, Layout::matrix)}, {"average_rewards", averages}}};
}

PaperItem claim_item(std::string source, std::string printed, std::string_view claim,
                     const std::string& model, const Names& keys, const Criterion& criterion = {}) {
  const auto compute = [=](const ClaimOptions& options) {
    const Finding finding =
        verify(claim_named(claim), witness(model).with_criterion(criterion), options);
    if (finding.verdict == Verdict::inapplicable) throw Stopped(finding.reason);
    Outcome outcome = outcome_of(finding, {});
    outcome.computed.add("model", model == "maze" ? "the reconstructed maze" : model);
    if (criterion.is_discounted()) outcome.computed.add("discount", criterion.discount());
    for (const std::string& key : keys)
      if (const Datum* value = finding.evidence.find(key)) outcome.computed.add(key, *value);
    return outcome;
  };
  return {std::move(source), std::move(printed), compute};
}

PaperItem corrected(PaperItem item, std::string correction) {
  item.correction = std::move(correction);
  return item;
}

}  // namespace

PaperItems example_items() {
  PaperItems items;
  for (const std::size_t n : {2, 3, 4})
    items.push_back(
        {"Example 1",
         "With " + std::to_string(n) + " states and a uniform reset, uniform play is best.",
         [n](const auto& options) { return uniform_is_optimal(guessing_game(n), options); }});
  const std::string one_law = "Every policy has exactly one stationary law.";
  const std::string assumed = "That is an assumption, and the paper's own example breaks it.";
  items.insert(
      items.end(),
      {{"Example 1", "With any random reset, uniform play is best.",
        [](const auto& options) {
          return uniform_is_optimal(witness("example1-nonuniform-reset"), options);
        },
        "The reset law must be uniform."},
       {"Example 2",
        "In the maze (reconstructed), deterministic policies fail, and the optimum "
        "mixes east and west.",
        maze_needs_randomness},
       {"Example 3", "Hiding the state makes action 3 optimal (numbers chosen to fit the text).",
        hidden_state_changes_the_action},
       corrected(claim_item("Section 2", one_law, "unichain", "example1-n3", {"policy"}), assumed),
       corrected(claim_item("Section 2", one_law, "unichain", "maze", {"recurrent_classes"}),
                 assumed),
       {"Section 2", "An optimal policy exists.", optimum_exists,
        "With several stationary laws, the supremum need not be attained."},
       {"Section 2", "The stationary law is the limit in time.", laws_converge,
        "It is the Cesaro limit."}});
  return items;
}

PaperItems theorem_items() {
  const Names bounds{"bound", "sharp_bound", "stochasticity", "value"};
  const auto discount = Criterion::from_discount(ratio(9, 10));
  const std::string within = "Some optimum has a stochasticity of at most |U|(|A|-1).";
  const std::string vertices = "Each vertex of J comes from a deterministic policy.";
  return {
      claim_item("Theorem 5", "An MDP has a deterministic optimum.", "deterministic-optimum",
                 "maze", {"value"}),
      claim_item("Lemma 6", vertices, "j-vertices", "example4", {"vertex_count"}),
      claim_item("Lemma 6", vertices + " Here there are several recurrent classes.", "j-vertices",
                 "maze", {"vertex_count"}),
      claim_item("Theorem 7", within, "stochasticity", "maze", bounds),
      claim_item("Theorem 7", within, "stochasticity", "example3", bounds),
      claim_item("Theorem 7",
                 "(Not printed.) An observation with k states needs at most k actions.",
                 "sharp-bound", "thm7-two-states-three-actions", bounds),
      claim_item("Theorem 7", "Some models need all of that stochasticity.", "tightness",
                 "thm7-tight-u2k2", {"bound", "sharp_bound", "least_stochasticity"}),
      corrected(claim_item("Theorem 7", "Such models exist for any numbers of states and actions.",
                           "tightness", "thm7-two-states-three-actions",
                           {"bound", "sharp_bound", "least_stochasticity", "policy", "value"}),
                "Two states never need three actions. That follows from the sharper bound; this "
                "model illustrates it."),
      claim_item("Remark 8", "The bound covers the best pair of a policy and a stationary law.",
                 "best-pair", "example1-n3", bounds),
      claim_item("Proposition 9", "G is a union of products.", "decomposition", "prop9-hexagon",
                 {"factors"}),
      corrected(
          claim_item("Proposition 9",
                     "Each vertex of G_theta lies in a face of G of dimension at most |U|(|A|-1).",
                     "faces-of-g", "prop9-hexagon",
                     {"bound", "face_dimension", "dimension_of_g", "vertex"}),
          "With a noisy sensor a vertex can be interior to G. Theorem 7 survives."),
      claim_item("Proposition 12", "F_theta is convex.", "convexity", "prop9-hexagon",
                 {"vertex_count"}),
      claim_item("Theorem 15", "Some discounted optimum is deterministic outside U.",
                 "discounted-determinism", "example3", {"deterministic_on", "value"}, discount),
      claim_item("Lemma 16", "No worse for one step means no worse for ever.", "policy-improvement",
                 "discount-vs-average", {"other_policy"}, discount),
      claim_item("Appendix C", "The stationary mean of V is R / (1 - discount).", "value-identity",
                 "example3", {"stationary_laws"}, discount),
      {"Appendix C", "Larger discounted values need not mean a larger average reward.",
       larger_values_can_earn_less}};
}

}  // namespace pomgeo::study
