// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// How much an optimal policy must randomise. No check assumes a bound: the optimum is proved over
// the whole policy polytope, and a policy within the bound must then attain it.
//
// Under the average reward the paper assumes one stationary law for each policy. Where that is
// false, a conclusion that is proved all the same holds, and any other is inapplicable.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// Whether some optimal policy has a stochasticity of at most `limit`.
[[nodiscard]] Finding check_optimum_within(const Pomdp& model, std::size_t limit,
                                           const ClaimOptions& options = {});
/// Whether a policy within the limit earns as much as `whole`, an optimum over all policies.
[[nodiscard]] Finding judge_optimum_within(const Pomdp& model, const Solution& whole,
                                           std::size_t limit, const ClaimOptions& options = {});

/// Whether `options.policy` can be made one of stochasticity at most `limit` that is no worse.
/// Needs no optimisation, so it works at any size.
[[nodiscard]] Finding check_reduction_within(const Pomdp& model, std::size_t limit,
                                             const ClaimOptions& options = {});

/// Whether every optimal policy has a stochasticity of at least |U| (|A| - 1).
[[nodiscard]] Finding check_tightness(const Pomdp& model, const ClaimOptions& options = {});

/// Remark 8: whether the best pair of a policy and a stationary law of it can be had with a
/// stochasticity of at most `limit`.
[[nodiscard]] Finding check_best_pair_within(const Pomdp& model, std::size_t limit,
                                             const ClaimOptions& options = {});

/// Theorem 15: whether some optimal policy of a discounted model is deterministic except on
/// `exempt`, which must increase.
[[nodiscard]] Finding check_deterministic_except(const Pomdp& model, const Indices& exempt,
                                                 const ClaimOptions& options = {});
/// Whether such a policy earns as much as `whole`, an optimum over all policies.
[[nodiscard]] Finding judge_deterministic_except(const Pomdp& model, const Solution& whole,
                                                 const Indices& exempt,
                                                 const ClaimOptions& options = {});

}  // namespace pomgeo
