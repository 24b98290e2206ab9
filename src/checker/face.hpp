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

/// The number of reached states that can produce observation s.
[[nodiscard]] std::size_t count_behind(const Pomdp& model, const std::vector<bool>& reached,
                                       std::size_t s);

/// Some best policy plays at most so many actions on s, by Theorem 15 and the k-action bound.
[[nodiscard]] std::size_t action_limit(const Pomdp& model, const std::vector<bool>& reached,
                                       std::size_t s);

struct Face {
  Support actions;

  /// For each state, whether a policy of the face can reach it.
  [[nodiscard]] std::vector<bool> reached(const Pomdp& model) const;

  // Each rule gives smaller faces, which hold a policy at least as good as any of this one.
  [[nodiscard]] std::vector<Face> shift(const Claim& claim, Step& step) const;
  [[nodiscard]] Face stall(const Claim& claim, Step& step) const;
  /// The supports within the limits. A later observation's subset changes more slowly.
  [[nodiscard]] std::vector<Face> supports(const Claim& claim) const;
};

}  // namespace pomgeo::checker
