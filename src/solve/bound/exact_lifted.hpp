// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The lifted MDP of a region, in which each pair picks its own corner, solved in rationals.
#include "solve/bound/lifted_iteration.hpp"

namespace pomgeo::solver {

struct LiftedOptimum {
  /// No policy of the region has a higher level.
  Rational level;
  /// For each pair, the number of a best corner within its block.
  Indices choice;
  /// The step of a certificate that proves the level, if asked for.
  std::string step;
};

/// Howard's policy iteration, for any number of recurrent classes, from a guess in doubles.
/// @throws Stopped at the deadline.
[[nodiscard]] LiftedOptimum solve_lifted(const Problem& problem, const Scale& scale,
                                         const Corners& corners, bool with_step,
                                         const Deadline& deadline);

}  // namespace pomgeo::solver
