// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/rational.hpp>

#include <optional>

namespace pomgeo {

/// A dense matrix, as rows of equal length.
using Matrix = std::vector<Vector>;

[[nodiscard]] Matrix zero_matrix(std::size_t rows, std::size_t columns);
[[nodiscard]] Matrix transposed(const Matrix& matrix);

/// The X with A X = B for a square A, or nothing if A is singular.
[[nodiscard]] std::optional<Matrix> solve_linear(const Matrix& a, const Matrix& b);

[[nodiscard]] Rational determinant(const Matrix& square);
[[nodiscard]] std::size_t rank(const Matrix& matrix);

/// The non-zero rows of the reduced row echelon form, and the column of each one's leading 1.
struct Echelon {
  Matrix rows;
  Indices pivots;
};
[[nodiscard]] Echelon echelon(const Matrix& matrix);

/// The pivot columns modulo a large prime, at a fraction of the cost. They are independent, and
/// nearly always the pivots of `echelon`.
[[nodiscard]] Indices independent_columns(const Matrix& matrix);

/// A basis of {x : A x = 0}, one vector a row. `columns` is the length of x.
[[nodiscard]] Matrix kernel(const Matrix& a, std::size_t columns);

}  // namespace pomgeo
