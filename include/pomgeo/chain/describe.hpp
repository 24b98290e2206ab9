// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Classes and values, which both results and the evidence of claims show.
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/model/describe.hpp>

namespace pomgeo {

/// The `states` and the `period` of each.
[[nodiscard]] Table describe_classes(const Pomdp& model,
                                     const std::vector<RecurrentClass>& classes);

/// `values`, or `gain` and `bias`.
[[nodiscard]] Record describe_state_values(const Pomdp& model, const Evaluation& evaluation);

/// Those, and then `action_values`.
[[nodiscard]] Record describe_values(const Pomdp& model, const Evaluation& evaluation);

}  // namespace pomgeo
