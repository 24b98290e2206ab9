// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/chain/evaluate.hpp>

namespace pomgeo {

/// The parts that are known. A `note` says what a limit left out and how to get it, or else which
/// entries of the gradient need not exist.
[[nodiscard]] Record describe(const Pomdp& model, const Policy& policy,
                              const PartialEvaluation& evaluation);

}  // namespace pomgeo
