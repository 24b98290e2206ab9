// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/budget.hpp>
#include <pomgeo/exact/scaled_vector.hpp>

#include <optional>

namespace pomgeo {

/// The x with A x = b for a square A, given by its rows, or nothing if A is singular.
/// @throws Stopped at the deadline, and TooLarge past the rest of the budget.
[[nodiscard]] std::optional<ScaledVector> solve_sparse(const std::vector<SparseRow>& a,
                                                       const Vector& b, const Budget& budget = {});

/// weights · x for that x. A long x is never stored, so the budget's digits do not count.
[[nodiscard]] std::optional<Rational> solve_weighted(const std::vector<SparseRow>& a,
                                                     const Vector& b, const SparseRow& weights,
                                                     const Budget& budget = {},
                                                     const OnShare& on_share = {});

}  // namespace pomgeo
