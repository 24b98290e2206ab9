// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Exact bounds from the Bernstein coefficients of the level's numerator and denominator. They are
// dear, but they hold however the chain falls apart, and they are sharp where the level is flat.
#include <deque>

#include "solve/bound/incumbent.hpp"
#include "solve/bound/node.hpp"

namespace pomgeo::solver {

/// Bounds every open face of `problem`, and offers the good policies that it meets. Returns the
/// regions that may still beat the incumbent, which are within a relative `tolerance` of it where
/// the work allowed; their problems go to `faces`. Nothing if the problem is too large, or if the
/// deadline passes before every face has a bound.
[[nodiscard]] std::optional<Nodes> bound_open_faces(const Problem& problem, double tolerance,
                                                    Incumbent& incumbent,
                                                    std::deque<Problem>& faces, Tracer tracer);

}  // namespace pomgeo::solver
