// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The claims that one exact evaluation of a policy can test. Each `judge` function takes what is
// to be judged as an argument, and computes nothing that could agree with it by construction.
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// Lemma 16: a policy that is no worse for one step, in every state, is no worse for ever.
[[nodiscard]] Finding check_policy_improvement(const Pomdp& model,
                                               const ClaimOptions& options = {});
[[nodiscard]] Finding judge_policy_improvement(const Pomdp& model, const Evaluation& before,
                                               const Policy& other, const Vector& other_values);

/// Sum p V = R / (1 - discount), for each extreme stationary law p of a policy.
[[nodiscard]] Finding check_value_identity(const Pomdp& model, const ClaimOptions& options = {});
[[nodiscard]] Finding judge_value_identity(const Pomdp& model, const Matrix& laws,
                                           const Vector& reward, const Vector& values);

/// A policy that plays at most k actions on an observation with k states behind it, and is no
/// worse for one step in any state. Its reward is then no worse if the model is discounted or
/// the gain of `policy` is the same from every state.
[[nodiscard]] Policy with_fewer_actions(const Pomdp& model, const Policy& policy,
                                        const Evaluation& evaluation);

}  // namespace pomgeo
