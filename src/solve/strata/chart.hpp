// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include "solve/strata/stratum.hpp"

namespace pomgeo::solver {

/// Offers points of the stratum until no critical point of it in (0, 1]^n would matter to the
/// summit.
/// @throws OutOfReach where the critical points are too degenerate for the work that is left.
void search_chart(const Stratum& chart, Summit& summit, Work& work);

}  // namespace pomgeo::solver
