// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/budget.hpp>
#include <pomgeo/exact/scaled_vector.hpp>

#include <optional>

namespace pomgeo {

/// The non-zero entries of a row, by increasing column.
struct IntegerRow {
  Indices columns;
  std::vector<Integer> values;
};

struct IntegerSystem {
  std::vector<IntegerRow> rows;
  std::vector<Integer> right;
};

/// Solves a square system by Dixon's p-adic lifting, which stops as soon as a reconstructed
/// solution satisfies every equation exactly. Nothing if the matrix is singular modulo each of
/// the few primes tried, which does not prove that it is singular.
[[nodiscard]] std::optional<ScaledVector> solve_by_lifting(const IntegerSystem& system,
                                                           const Budget& budget);

/// weights · x in the same way. Unless x is short, this keeps the digits of that one number, and
/// lifts until Hadamard's inequality leaves only one fraction that has them.
[[nodiscard]] std::optional<Rational> lift_weighted(const IntegerSystem& system,
                                                    const SparseRow& weights, const Budget& budget,
                                                    const OnShare& on_share);

}  // namespace pomgeo
