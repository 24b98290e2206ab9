// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/bound/incumbent.hpp"

#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>

#include <cmath>

#include "solve/bound/lifted_iteration.hpp"

namespace pomgeo::solver {
namespace {

// Bounds the level and its negative over the smallest region around the policy.
Real enclose_level(const Pomdp& model, const Scale& scale, const Policy& policy) {
  const Problem problem(model, support_of(policy), scale, false, SIZE_MAX, {});
  Region region(problem);
  for (const Problem::Block& block : problem.blocks) {
    for (Index j = block.first; j < block.first + block.size; ++j) {
      const Rational& probability = policy[block.observation][problem.actions[j]];
      region.enclose(j, probability, probability);
    }
  }
  const Rounding upward(FE_UPWARD);
  Corners corners;
  corners.set(problem, region);
  Elimination<double> centre(problem);
  centre.factor_at(corners.centre());
  const auto bound = [&](double sign) {
    return LiftedIteration<double>(problem, corners, sign).start(centre, Occupancy(problem));
  };
  return Real::enclosure(std::max(-bound(-1), 0.0), std::min(bound(1), 1.0));
}

}  // namespace

Vector simple_point(const Problem& problem, Vector point, const Rational& tolerance) {
  for (const Problem::Block& block : problem.blocks) {
    const std::span part(&point[block.first], block.size);
    Rational& largest = *std::ranges::max_element(part);
    largest = 1;
    for (Rational& x : part) {
      if (&x == &largest) continue;
      x = simplest_between(x - x * tolerance, x + x * tolerance);
      largest -= x;
    }
  }
  return point;
}

Incumbent::Incumbent(const Pomdp& model, const Scale& scale, Policy first)
    : model_(model), scale_(scale), waiting_(std::move(first)) {}

void Incumbent::offer(const Guess& guess, const Deadline& deadline) {
  if (!(guess.level > estimate_ + 0x1p-45 * std::abs(estimate_))) return;
  Vector point;
  for (const double x : guess.point) point.emplace_back(x < grid ? 0 : x);
  waiting_ =
      guess.problem->policy(simple_point(*guess.problem, std::move(point), Rational(0x1p-24)));
  // A leak beyond the model's own can misjudge a chain that nearly falls apart.
  if (guess.problem->leak > 1 - model_.discount()) {
    try {
      best(deadline);
      return;
    } catch (const Stopped&) {
      if (best_) return;
    }
  }
  estimate_ = guess.level;
}

void Incumbent::offer(const Policy& policy, const Rational& level) {
  if (best_ && level <= best_->level.lower()) return;
  best_ = {policy, Real(level)};
  estimate_ = std::max(estimate_, level.get_d());
}

const Witness& Incumbent::best(const Deadline& deadline) {
  if (waiting_) {
    const Rational level = scale_.level_of(expected_reward(model_, *waiting_, deadline));
    offer(*std::exchange(waiting_, std::nullopt), level);
  }
  return *best_;
}

Witness Incumbent::best_so_far(const Deadline& deadline) {
  try {
    return best(deadline);
  } catch (const Stopped&) {
    const Real level = enclose_level(model_, scale_, *waiting_);
    return best_ && best_->level.lower() >= level.lower() ? *best_ : Witness{*waiting_, level};
  }
}

}  // namespace pomgeo::solver
