// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/chain/evaluate.hpp>

namespace pomgeo {

/// Leaves out each entry of the gradient that need not exist, and says so.
[[nodiscard]] Record describe(const Pomdp& model, const Policy& policy,
                              const Evaluation& evaluation);

[[nodiscard]] Record describe(const Pomdp& model, const Policy& policy, const PolicyLaw& law);

}  // namespace pomgeo
