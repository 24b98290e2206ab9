// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>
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
                                                           const Deadline& deadline);

}  // namespace pomgeo
