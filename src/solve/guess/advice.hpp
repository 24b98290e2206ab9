// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <optional>

#include "solve/guess/potential_search.hpp"

namespace pomgeo::solver {

/// The most promising cut, if any variable can be cut. `values` must hold the node's action
/// values, and `relaxation` must just have descended on it. `excess` is how far the node's bound
/// is above the cutoff.
[[nodiscard]] std::optional<Cut> choose_cut(const Node& node, const Bound<double>& values,
                                            const PotentialSearch& relaxation, double excess);

}  // namespace pomgeo::solver
