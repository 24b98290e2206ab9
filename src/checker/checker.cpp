// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/base/limits.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <algorithm>
#include <ranges>
#include <variant>

#include "checker/cube.hpp"
#include "checker/region.hpp"

namespace pomgeo {
namespace checker {
namespace {

// The linear solvers are those of the solver too, so what they return is only a guess until this
// has multiplied it out.
void require_solution(const std::vector<SparseRow>& rows, const ScaledVector& x, const Vector& b) {
  for (std::size_t i = 0; i < rows.size(); ++i)
    require(dot_numerators(rows[i], x) == b[i] * x.denominator,
            "the equations of its policy's value were not solved");
}

// g + (I - P) h = r and (I - P) g = 0 have a solution for any chain, and the same g in all of them.
// Returns g, and then h.
ScaledVector gains_and_biases(const std::vector<SparseRow>& rows, Vector reward) {
  const std::size_t n = rows.size();
  limits::require(n, 1000, "states for checking an average reward");
  reward.resize(2 * n);
  Matrix system = zero_matrix(2 * n, 2 * n);
  for (std::size_t w = 0; w < n; ++w) {
    system[w][w] = 1;
    for (const auto& [next, value] : rows[w]) system[w][n + next] = system[n + w][next] = value;
  }
  std::vector<SparseRow> equations;
  for (std::size_t i = 0; i < 2 * n; ++i) {
    equations.push_back(sparse(system[i]));
    system[i].push_back(reward[i]);
  }
  const Echelon solved = echelon(system);
  Vector x(2 * n);
  for (std::size_t i = 0; i < solved.rows.size(); ++i)
    x.at(solved.pivots[i]) = solved.rows[i].back();
  ScaledVector solution = scaled(x);
  require_solution(equations, solution, reward);
  return solution;
}

Rational level_of_policy(const Claim& claim, const Policy& policy) {
  const Pomdp& model = claim.model;
  const Matrix by_state = state_policy(model, policy);
  // I - discount P, and r.
  std::vector<SparseRow> rows;
  Vector reward;
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    SparseRow row{{w, 1}};
    for (const auto& [a, share] : sparse(by_state[w]))
      for (const auto& [next, p] : model.transition(w, a))
        row.push_back({next, -model.discount() * share * p});
    rows.push_back(merged(std::move(row)));
    reward.push_back(dot(by_state[w], claim.reward[w]));
  }
  const SparseRow start = sparse(model.start());
  if (!model.is_discounted()) return dot(start, gains_and_biases(rows, reward));
  const ScaledVector values = solve_sparse(rows, reward).value();
  require_solution(rows, values, reward);
  return (1 - model.discount()) * dot(start, values);
}

Face face_of_class(const Pomdp& model, const Certificate& certificate) {
  Face face{certificate.support.value_or(full_support(model))};
  require(face.actions.size() == model.observation_count(), "its support has the wrong size");
  for (std::size_t s = 0; s < face.actions.size(); ++s)
    require(std::ranges::is_sorted(face.actions[s]) &&
                std::ranges::includes(model.actions_on(s), face.actions[s]),
            "its support is not a list of available actions, in the model's order");
  return face;
}

void check_witness(const Claim& claim, const Face& face, const Policy& policy) {
  try {
    require_policy(claim.model, policy);
  } catch (const InputError& error) {
    throw Rejected(error.what());
  }
  const Support played = support_of(policy);
  for (std::size_t s = 0; s < played.size(); ++s)
    require(std::ranges::includes(face.actions[s], played[s]), "its policy leaves its support");
  require(stochasticity(played) <= claim.max_stochasticity.value_or(SIZE_MAX),
          "its policy is too stochastic");
  require(level_of_policy(claim, policy) >= claim.value, "its policy does not reach its value");
}

// What is still to be bounded. Each step works on the last item.
using Obligations = std::vector<std::variant<Face, Region, Cube>>;

void apply_to_face(const Claim& claim, const Face& face, Step& step, Obligations& open) {
  const std::string_view rule = step.word();
  if (rule == "shift") {
    const std::vector<Face> smaller = face.shift(claim, step);
    open.insert(open.end(), smaller.rbegin(), smaller.rend());
  } else if (rule == "stall") {
    open.emplace_back(face.stall(claim, step));
  } else if (rule == "search") {
    open.emplace_back(Region(claim, face));
  } else if (rule == "open-faces") {
    require(!claim.model.is_discounted(), "open faces are for the average reward");
    const std::vector<Face> supports = face.supports(claim);
    for (const Face& support : std::views::reverse(supports))
      open.emplace_back(Cube(claim, support, face.reached(claim.model)));
  } else {
    require(rule == "close", "no such rule for a face");
    Region(claim, face).close();
  }
}

void apply_to_region(Region region, Step& step, Obligations& open) {
  const std::string_view rule = step.word();
  if (rule == "close") return region.close();
  if (rule == "potential") {
    region.set_potential(step);
  } else if (rule == "at-most" || rule == "at-least") {
    region.narrow_occupancy(step, rule == "at-most" ? 1 : -1);
  } else if (rule == "lifted") {
    region.bound_by_lifting(step);
  } else if (rule == "split") {
    open.emplace_back(region.split(step));
  } else if (rule == "trim-above") {
    region.split(step).close();
  } else {
    require(rule == "trim-below", "no such rule for a region");
    Region above = region.split(step);
    region.close();
    region = std::move(above);
  }
  open.emplace_back(std::move(region));
}

void apply_to_cube(Cube cube, Step& step, Obligations& open) {
  const std::string_view rule = step.word();
  if (rule == "close") return cube.close();
  require(rule == "halve", "no such rule for a cube");
  open.emplace_back(cube.halve(step));
  open.emplace_back(std::move(cube));
}

void apply_step(const Claim& claim, Step step, Obligations& open) {
  constexpr std::size_t most_open = 20'000;
  require(!open.empty(), "nothing is left to prove");
  require(open.size() < most_open, "the proof nests too deeply");
  auto last = std::move(open.back());
  open.pop_back();
  if (const Face* face = std::get_if<Face>(&last)) {
    apply_to_face(claim, *face, step, open);
  } else if (Cube* cube = std::get_if<Cube>(&last)) {
    apply_to_cube(std::move(*cube), step, open);
  } else {
    apply_to_region(std::get<Region>(std::move(last)), step, open);
  }
  require(step.at_end(), "it has too many words");
}

}  // namespace
}  // namespace checker

void check_certificate(const Pomdp& model, const Certificate& certificate,
                       const Deadline& deadline) {
  checker::require(certificate.model == fingerprint(model), "it is for another model");
  const checker::Claim claim(model, certificate);
  const checker::Face face = checker::face_of_class(model, certificate);
  checker::check_witness(claim, face, certificate.policy);
  checker::Obligations open{face};
  for (std::size_t i = 0; i < certificate.steps.size(); ++i) {
    deadline.check();
    try {
      checker::apply_step(claim, checker::Step(certificate.steps[i]), open);
    } catch (const Rejected& failure) {
      throw Rejected("step " + std::to_string(i + 1) + ": " + failure.what());
    }
  }
  checker::require(open.empty(), "the steps end before every branch is closed");
}

}  // namespace pomgeo
