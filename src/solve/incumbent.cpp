// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/incumbent.hpp"

#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>

#include <cmath>

#include "solve/lifted_iteration.hpp"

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
  const RoundUpward rounding;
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
    : model_(model), scale_(scale), policy_(std::move(first)) {}

void Incumbent::offer(const Guess& guess, const Deadline& deadline) {
  if (!(guess.level > estimate_ + 0x1p-45 * std::abs(estimate_))) return;
  Vector point;
  for (const double x : guess.point) point.emplace_back(x < grid ? 0 : x);
  Policy policy =
      guess.problem->policy(simple_point(*guess.problem, std::move(point), Rational(0x1p-24)));
  // The leak in an estimate can misjudge an average reward where the chain nearly falls apart.
  if (!model_.is_discounted()) {
    try {
      offer(policy, scale_.level_of(expected_reward(model_, policy, deadline)));
      return;
    } catch (const Stopped&) {
      if (level_) return;
    }
  }
  policy_ = std::move(policy);
  estimate_ = guess.level;
  level_.reset();
}

void Incumbent::offer(const Policy& policy, const Rational& level) {
  if (level_ ? level <= *level_ : level.get_d() < estimate_) return;
  policy_ = policy;
  estimate_ = level.get_d();
  level_ = level;
}

const Rational& Incumbent::level(const Deadline& deadline) {
  if (!level_) level_ = scale_.level_of(expected_reward(model_, policy_, deadline));
  return *level_;
}

Real Incumbent::level_or_enclosure(const Deadline& deadline) {
  try {
    return Real(level(deadline));
  } catch (const Stopped&) {
    return enclose_level(model_, scale_, policy_);
  }
}

}  // namespace pomgeo::solver
