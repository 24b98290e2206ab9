// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Exact bounds from the Bernstein coefficients of the level's numerator and denominator. They are
// dear, but they hold however the chain falls apart, and they are sharp where the level is flat.
#include <deque>
#include <memory>

#include "solve/bound/node.hpp"
#include "solve/finish/candidates.hpp"

namespace pomgeo::solver {

/// Bounds every open face of `problem`, and offers the good policies that it meets. Returns the
/// regions that may still beat the incumbent, which are within a relative `tolerance` of it where
/// the work allowed; their problems go to `faces`. Its steps go to `proof`, if there is one.
/// Nothing if the problem is too large, or if the deadline passes before every face has a bound.
[[nodiscard]] std::optional<std::vector<std::unique_ptr<Node>>> bound_open_faces(
    const Problem& problem, const Scale& scale, double tolerance, Incumbent& incumbent,
    std::deque<Problem>& faces, Proof* proof, const Deadline& deadline);

}  // namespace pomgeo::solver
