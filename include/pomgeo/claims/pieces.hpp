// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The shape of G_theta and F_theta. G_theta is the image, under the sensor, of the policies that
// agree with `options.theta` on the observations `fixed`, which must increase; the paper fixes the
// ambiguous ones. F_theta holds the laws p(w) g(a|w) with g in G_theta. docs/verify.md proves that
// the judges' finitely many tests decide the whole of each set.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// A state's share of G_theta: the simplex with the corner offset + scale e_a for each action a.
struct StateFactor {
  Vector offset;
  Rational scale;
};

/// The factors that the proof of Proposition 9 names, one for each state.
[[nodiscard]] std::vector<StateFactor> claimed_factors(const Pomdp& model, const Indices& fixed,
                                                       const ClaimOptions& options = {});

/// Proposition 9, first part: whether G_theta is the product of `factors`.
[[nodiscard]] Finding judge_decomposition(const Pomdp& model, const Indices& fixed,
                                          const std::vector<StateFactor>& factors,
                                          const ClaimOptions& options = {});
[[nodiscard]] Finding check_decomposition(const Pomdp& model, const Indices& fixed,
                                          const ClaimOptions& options = {});

/// Proposition 12: whether F_theta is the convex hull of the laws that sit on one state and play a
/// corner of its factor there.
[[nodiscard]] Finding judge_convexity(const Pomdp& model, const Indices& fixed,
                                      const std::vector<StateFactor>& factors,
                                      const ClaimOptions& options = {});
[[nodiscard]] Finding check_convexity(const Pomdp& model, const Indices& fixed,
                                      const ClaimOptions& options = {});

}  // namespace pomgeo
