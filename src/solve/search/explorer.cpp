// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/search/explorer.hpp"

#include <pomgeo/base/error.hpp>

#include <cmath>

#include "solve/bound/exact_lifted.hpp"
#include "solve/bound/trim.hpp"
#include "solve/guess/advice.hpp"

namespace pomgeo::solver {

Explorer::Explorer(const Problem& problem, const Scale& scale)
    : problem_(problem),
      scale_(scale),
      centre_(problem),
      lifted_(problem, corners_, 1),
      narrower_(problem, corners_),
      search_(problem, corners_, centre_),
      trial_(problem) {}

POMGEO_HOT double Explorer::evaluate(Potential<double>& potential, const Occupancy& occupancy) {
  lifted_.bound.set_bias(lifted_.objective, potential.bias);
  return lifted_.bound.evaluate(potential, occupancy);
}

POMGEO_HOT void Explorer::factor_centre() { centre_.factor_at(corners_.centre()); }

void Explorer::offer(Node& node, const Potential<double>& potential, double bound) {
  if (!(bound < node.bound)) return;
  node.bound = bound;
  if (&potential == &node.potential) return;
  node.potential = potential;
  potential_changed_ = true;
}

POMGEO_HOT void Explorer::try_lifted(Node& node, double cutoff, const Deadline& deadline) {
  const double before = node.bound;
  offer(node, lifted_.potential, lifted_.start(centre_, node.occupancy));
  centre_level_ = lifted_.potential.gain;
  for (Index w = 0; w < problem_.state_count(); ++w)
    centre_level_ += problem_.leak * problem_.start[w] * lifted_.potential.bias[w];
  const bool has_potential = before < 1;
  // The best potential so far is the better start: this sets the corners that it prefers.
  if (has_potential) evaluate(node.potential, node.occupancy);
  double last = infinity;
  const int steps = has_potential ? 6 : 30;
  for (int step = 0; step < steps && node.bound > cutoff && !deadline.expired(); ++step) {
    const double bound = lifted_.improve(node.occupancy);
    offer(node, lifted_.potential, bound);
    if (std::abs(last - bound) <= 0.05 * (node.bound - cutoff)) break;
    last = bound;
  }
}

void Explorer::descend(Node& node, double cutoff) {
  search_.descend(node, cutoff, trial_);
  offer(node, trial_, evaluate(trial_, node.occupancy));
}

bool Explorer::lower_bound_to(Node& node, double cutoff, const Deadline& deadline) {
  const auto reached = [&] { return node.bound <= cutoff; };
  offer(node, node.potential, evaluate(node.potential, node.occupancy));
  if (reached()) return true;
  factor_centre();

  if (!narrower_.narrow(node, centre_, cutoff, deadline)) return true;
  offer(node, node.potential, evaluate(node.potential, node.occupancy));
  if (reached()) return true;
  try_lifted(node, cutoff, deadline);
  if (reached()) return true;
  descend(node, cutoff);
  return reached();
}

// Potentials bound every stationary law. So they cannot close a region in which some policy has
// a recurrent class that beats the incumbent but is not sure to be reached. This looks for one
// among the policies with the fewest actions, whose chains fall apart most.
bool Explorer::has_rival_class(const Node& node, const Goal& goal) {
  if (problem_.model->is_discounted()) return false;
  Doubles point = corners_.centre();
  for (const Problem::Block& block : problem_.blocks) {
    const std::span part(&point[block.first], block.size);
    double& likeliest = *std::ranges::max_element(part);
    for (Index i = 0; i < block.size; ++i)
      if (node.region.lower[block.first + i] == 0 && &part[i] != &likeliest)
        likeliest += std::exchange(part[i], 0);
  }
  if (point != corners_.centre()) centre_.factor_at(point);
  Doubles& bias = trial_.bias;
  for (Index w = 0; w < bias.size(); ++w) bias[w] = centre_.reward(w);
  const double gain = centre_.solve(bias);
  const auto [least, most] = std::ranges::minmax(bias);
  const double best = gain + problem_.leak * most;
  return best > goal.incumbent * (1 + 1e-9) && problem_.leak * (most - least) > 1e-9 * best;
}

void Explorer::bound_exactly(Node& node, const Deadline& deadline) {
  ++exact_bound_count_;
  const Rounding nearest(FE_TONEAREST);
  try {
    LiftedOptimum optimum =
        solve_lifted(problem_, scale_, corners_, node.proof != nullptr, deadline);
    const double bound = rounded_up(optimum.level);
    if (bound >= node.bound) return;
    node.bound = bound;
    if (node.proof != nullptr) node.proof->add(std::move(optimum.step));
  } catch (const Stopped&) {
    return;
  }
}

bool Explorer::is_stuck(const Node& node, const Goal& goal) const {
  double size = std::abs(node.potential.gain);
  for (Index w = 0; w < problem_.state_count(); ++w)
    size += node.occupancy.upper[w] * std::abs(node.potential.bias[w]);
  return node.bound - goal.incumbent < 0x1p-47 * std::min(size, 1e3) + 0x1p-100;
}

Outcome Explorer::examine(Node& node, const Goal& goal, const Deadline& deadline) {
  centre_level_ = -infinity;
  for (int round = 1;; ++round) {
    if (!node.region.settle(problem_)) return Outcome::closed;
    corners_.set(problem_, node.region);
    potential_changed_ = false;
    const bool closed = lower_bound_to(node, goal.cutoff, deadline);
    if (potential_changed_ && node.proof != nullptr)
      node.proof->add_potential(problem_, node.potential);
    if (closed) return Outcome::closed;
    const double total = evaluate(node.potential, node.occupancy);
    const double loss = trim(node, corners_, lifted_.bound, total, goal.cutoff);
    // Bounding again pays only if trimming did as much as a cut would.
    if (loss <= 0.5 || round == 3 || deadline.expired()) break;
  }
  if (!node.region.settle(problem_)) return Outcome::closed;
  if (node.bound > goal.enough && has_rival_class(node, goal)) bound_exactly(node, deadline);
  if (node.bound <= goal.cutoff) return Outcome::closed;
  if (node.bound <= goal.enough) return Outcome::set_aside;
  const std::optional<Cut> chosen =
      is_stuck(node, goal) ? std::nullopt
                           : choose_cut(node, lifted_.bound, search_, node.bound - goal.cutoff);
  if (!chosen) return Outcome::stuck;
  cut_ = *chosen;
  return Outcome::cut;
}

}  // namespace pomgeo::solver
