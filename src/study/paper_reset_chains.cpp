// SPDX-License-Identifier: GPL-3.0-or-later
// Appendix D, and Sections 5 and 6, of Montufar, Ghazi-Zahedi and Ay.
#include <pomgeo/claims/closed_form.hpp>
#include <pomgeo/learn/gpomdp.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/write/number.hpp>

#include <fmt/ranges.h>

#include <algorithm>

#include "study/paper_items.hpp"

namespace pomgeo::study {
namespace {

// Beyond this degree the general solver is not asked: it would take too long.
constexpr std::size_t most_solved_degree = 16;

Outcome closed_form_is_optimal(const Matrix& t, const ClaimOptions& options) {
  const ClosedForm form = closed_form(reset_chain(t), options.deadline);
  const IntegerPolynomial& minimal = form.reward.polynomial();
  const std::size_t degree = minimal.size() - 1;
  Record computed{
      {"first_probability", form.policy[0][0]}, {"reward", form.reward}, {"degree", degree}};
  if (degree <= 8) computed.add("polynomial", polynomial_expression(minimal));
  if (degree > most_solved_degree) {
    const std::size_t expected = std::size_t{1} << (t.front().size() - 1);
    return {degree == expected && form.policy[0][0].polynomial().size() - 1 == expected, computed};
  }
  return {outcome_of(judge_closed_form(reset_chain(t), form, options), {}).agrees, computed};
}

PaperItem closed_form_item(std::string source, std::string printed, Matrix t) {
  return {std::move(source), std::move(printed),
          [t = std::move(t)](const auto& options) { return closed_form_is_optimal(t, options); }};
}

// `printed` is the policy and then the reward, in units of 1/10000.
PaperItem table_item(const std::vector<long>& printed, std::string correction = "") {
  const std::size_t actions = printed.size() - 1;
  const auto compute = [=](const ClaimOptions& options) {
    const ClosedForm form = closed_form(reset_chain(1, actions), options.deadline);
    std::vector<Real> numbers = form.policy.front();
    numbers.push_back(form.reward);
    const auto rounds_to = [](const Real& x, long entry) {
      return compare(x, Real(ratio(2 * entry - 1, 20000))) > 0 &&
             compare(x, Real(ratio(2 * entry + 1, 20000))) < 0;
    };
    Names digits;
    for (const Real& x : numbers) digits.push_back(x.decimal(6));
    return Outcome{std::ranges::equal(numbers, printed, rounds_to),
                   {{"policy_and_reward", digits}}};
  };
  Names entries;
  for (const long entry : printed)
    entries.push_back(fmt::format("{}.{:04}", entry / 10000, entry % 10000));
  return {"Table 1", fmt::format("K = {}: {}.", actions, fmt::join(entries, ", ")), compute,
          std::move(correction)};
}

// With one observation, each deterministic policy is one action.
Outcome needs_every_action(const Vector& t, const ClaimOptions& options) {
  const Solution best = proved_optimum(reset_chain({t}), options);
  const std::size_t played = support_of(best.policy).front().size();
  return {played == t.size(), {{"deterministic_policies_needed", played}}};
}

Outcome maze_sizes(const ClaimOptions& /*options*/) {
  const Pomdp maze = reconstructed_maze();
  const Indices sizes{maze.ambiguous_observations().size(), maze.stochasticity_bound(),
                      stochasticity(full_support(maze))};
  return {sizes == Indices{2, 6, 30},
          {{"ambiguous", sizes[0]}, {"bound", sizes[1]}, {"dimension", sizes[2]}}};
}

Outcome interaction_dimensions(const ClaimOptions& /*options*/) {
  Indices ranks;
  for (std::size_t k = 1; k <= 5; ++k)
    ranks.push_back(
        dimension_of(policy_family(reconstructed_maze(), FamilyKind::interaction, k)).at_least);
  return {ranks == Indices{2, 11, 23, 29, 30}, {{"ranks", ranks}}};
}

Outcome third_order_learns_best(const ClaimOptions& options) {
  const Pomdp maze = reconstructed_maze();
  LearnOptions settings;
  settings.seed = options.seed;
  settings.deadline = options.deadline;
  Doubles means;
  for (std::size_t k = 1; k <= 5; ++k)
    means.push_back(
        learn(maze, policy_family(maze, FamilyKind::interaction, k), settings).mean_sampled());
  const auto best = std::ranges::max_element(means) - means.begin() + 1;
  return {best == 3, {{"reward_while_learning_for_k_1_to_5", means}, {"best_k", best}}};
}

Outcome published_size_is(FamilyKind kind, bool as_dimension) {
  const Pomdp maze = reconstructed_maze();
  const PolicyFamily family = guaranteed_family(maze, kind, maze.stochasticity_bound());
  const Integer published = published_parameter_count(family);
  const Integer actual =
      as_dimension ? Integer(dimension_of(family).at_most) : parameter_count(family);
  return {published == actual,
          {{"model", "the reconstructed maze"},
           {"by_the_paper", published},
           {as_dimension ? "dimension_at_most" : "parameters", actual}}};
}

}  // namespace

PaperItems reset_chain_items() {
  PaperItems items;
  for (std::size_t k = 1; k <= 7; ++k)
    items.push_back(closed_form_item(
        "Proposition 18",
        k <= 5 ? fmt::format("The recurrence gives the optimum; K = {}.", k)
               : fmt::format("(Not printed.) The recurrence has degree 2^(K-1); K = {}.", k),
        {Vector(k, 1)}));
  const Vector chances{ratio(1, 2), ratio(2, 3), ratio(3, 4)};
  const auto example22 = [](std::size_t u, std::size_t k, const Rational& t) {
    return closed_form_item(
        "Proposition 23",
        fmt::format("The recurrence gives the optimum; U = {}, K = {}, t = {}.", u, k, t.get_str()),
        Matrix(u, Vector(k, t)));
  };
  items.insert(
      items.end(),
      {table_item({10000, 5000}),
       table_item({4142, 5858, 1464}),
       table_item({2744, 3496, 3760, 256}, "0.3496 is truncated, not rounded."),
       table_item({2104, 2547, 2659, 2689, 30}, "0.2659 and 0.2689 are truncated, not rounded."),
       closed_form_item("Proposition 20", "The recurrence gives the optimum; t = 1/2, 2/3, 3/4.",
                        {chances}),
       {"Proposition 21", "For some t, the optimum mixes K deterministic policies; here K = 3.",
        [=](const auto& options) { return needs_every_action(chances, options); }},
       example22(2, 2, 1),
       example22(3, 2, 1),
       example22(2, 3, 1),
       example22(2, 2, ratio(1, 2))});
  return items;
}

PaperItems policy_model_items() {
  return {{"Section 5", "The Boltzmann machine has h(n_in + n_out) + n_out parameters.",
           [](const auto&) { return published_size_is(FamilyKind::boltzmann, false); },
           "That omits the h hidden biases."},
          {"Section 5", "The cyclic family has dimension 2(|S| + m).",
           [](const auto&) { return published_size_is(FamilyKind::cyclic, true); },
           "The section's dimensions count parameters."},
          {"Section 6", "The maze (reconstructed) has |U| = 2, the bound 6, and 30 dimensions.",
           maze_sizes},
          {"Section 6", "The k-interaction models have the dimensions 2, 11, 23, 29 and 30.",
           interaction_dimensions},
          {"Figure 3", "On the maze (reconstructed), the model with k = 3 learns best.",
           third_order_learns_best, "", true}};
}

}  // namespace pomgeo::study
