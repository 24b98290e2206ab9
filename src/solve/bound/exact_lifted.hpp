// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The lifted MDP of a region, in which each pair picks its own corner, solved in rationals.
#include <pomgeo/exact/scaled_vector.hpp>

#include "solve/bound/lifted_iteration.hpp"

namespace pomgeo::solver {

struct LiftedOptimum {
  /// No policy of the region has a higher level.
  Rational level;
  /// For each pair, the number of a best corner within its block.
  Indices choice;
  /// The proof, by the model's states. Under a discount the gain is zero. Adding `multiple` times
  /// the gain to the bias makes up for the corners that lose gain but win bias.
  ScaledVector gain{};
  ScaledVector bias{};
  Integer multiple{};
};

/// Howard's policy iteration, for any number of recurrent classes, from a guess in doubles.
/// @throws Stopped at the deadline.
[[nodiscard]] LiftedOptimum solve_lifted(const Problem& problem, const Corners& corners);

}  // namespace pomgeo::solver
