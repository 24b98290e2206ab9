// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The first part of a proof: a face of the policy polytope, and the rules that shrink it.
#include "checker/step.hpp"

namespace pomgeo::checker {

/// The claim to prove: no policy of the class has a level above `bound`. A level is the reward per
/// step, shifted and scaled so that the worst one-step reward is 0 and the best is 1.
struct Claim {
  Claim(const Pomdp& pomdp, const Certificate& certificate);

  const Pomdp& model;
  std::optional<std::size_t> max_stochasticity;
  /// [w][a], as levels.
  Matrix reward;
  Rational bound;
  Rational value;
};

struct Face {
  Support actions;

  /// For each state, whether a policy of the face can reach it.
  [[nodiscard]] std::vector<bool> reached(const Pomdp& model) const;

  // Each rule gives smaller faces, which hold a policy at least as good as any of this one.
  [[nodiscard]] std::vector<Face> shift(const Claim& claim, Step& step) const;
  [[nodiscard]] Face stall(const Claim& claim, Step& step) const;
};

}  // namespace pomgeo::checker
