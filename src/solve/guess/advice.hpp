// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// What to do next with a region that stayed open. Bad advice only costs time.
#include <optional>

#include "solve/guess/potential_search.hpp"

namespace pomgeo::solver {

/// The most promising cut, if any variable can be cut. `values` must hold the node's action
/// values, and `relaxation` must just have descended on it. `excess` is how far the node's bound
/// is above the cutoff.
[[nodiscard]] std::optional<Cut> choose_cut(const RegionState& node,
                                            const ActionValues<double>& values,
                                            const PotentialSearch& relaxation, double excess);

/// Whether a bound that is `lead` above the incumbent is mostly rounding error.
[[nodiscard]] bool seems_stuck(const RegionState& node, double lead);

/// Potentials bound every stationary law. So they cannot close a region in which some policy has a
/// recurrent class that beats the incumbent but is not sure to be reached. This looks for one.
/// `factors` must be those of `centre`, and are spoilt.
[[nodiscard]] bool seems_to_have_rival_class(const RegionState& node, const Doubles& centre,
                                             Elimination<double>& factors, Estimate incumbent);

}  // namespace pomgeo::solver
