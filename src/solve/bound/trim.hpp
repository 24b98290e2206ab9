// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include "solve/bound/bound.hpp"
#include "solve/bound/node.hpp"

namespace pomgeo::solver {

/// Cuts off the slabs of the region in which the node's potential proves the cutoff.
/// `bound` must just have evaluated that potential, to `total`.
/// Returns the largest share of its width that a variable lost.
double trim(Node& node, const Corners& corners, const Bound<double>& bound, ProvedBound total,
            Cutoff cutoff);

}  // namespace pomgeo::solver
