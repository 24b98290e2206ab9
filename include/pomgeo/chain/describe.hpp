// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Chains and values under the model's own names.
#include <pomgeo/chain/evaluate.hpp>

namespace pomgeo {

[[nodiscard]] Names names_at(const Names& names, const Indices& places);

/// The `states` and the `period` of each.
[[nodiscard]] Table describe_classes(const Pomdp& model,
                                     const std::vector<RecurrentClass>& classes);

/// `values`, or `gain` and `bias`.
[[nodiscard]] Record describe_state_values(const Pomdp& model, const Evaluation& evaluation);

/// Those, and then `action_values`.
[[nodiscard]] Record describe_values(const Pomdp& model, const Evaluation& evaluation);

/// The entries of a row for some actions.
[[nodiscard]] Record describe_actions(const Pomdp& model, const Vector& row,
                                      const Indices& actions);

}  // namespace pomgeo
