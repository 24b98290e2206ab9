// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/matrix.hpp>

#include <flint/nmod_mat.h>

#include <algorithm>

#include "exact/flint.hpp"

namespace pomgeo {

Matrix zero_matrix(std::size_t rows, std::size_t columns) { return {rows, Vector(columns)}; }

Matrix transposed(const Matrix& matrix) {
  Matrix result = zero_matrix(matrix.empty() ? 0 : matrix.front().size(), matrix.size());
  for (std::size_t i = 0; i < matrix.size(); ++i)
    for (std::size_t j = 0; j < result.size(); ++j) result[j][i] = matrix[i][j];
  return result;
}

std::optional<Matrix> solve_linear(const Matrix& a, const Matrix& b) {
  if (a.empty()) return Matrix{};
  flint::FmpqMat x(a.size(), b.front().size());
  if (fmpq_mat_solve(x, flint::from(a), flint::from(b)) == 0) return std::nullopt;
  return flint::to_matrix(x);
}

Rational determinant(const Matrix& square) {
  flint::Fmpq result;
  fmpq_mat_det(result, flint::from(square));
  return flint::to_rational(result);
}

std::size_t rank(const Matrix& matrix) { return echelon(matrix).pivots.size(); }

Echelon echelon(const Matrix& matrix) {
  if (matrix.empty() || matrix.front().empty()) return {};
  flint::FmpqMat reduced = flint::from(matrix);
  const slong count = fmpq_mat_rref(reduced, reduced);
  Echelon result{flint::to_matrix(reduced), {}};
  result.rows.resize(count);
  for (const Vector& row : result.rows) {
    const auto leading = std::ranges::find_if(row, [](const Rational& x) { return x != 0; });
    result.pivots.push_back(leading - row.begin());
  }
  return result;
}

Indices independent_columns(const Matrix& matrix) {
  if (matrix.empty() || matrix.front().empty()) return {};
  constexpr ulong prime = (ulong{1} << 61U) - 1;
  flint::FmpzMat whole(matrix.size(), matrix.front().size());
  fmpq_mat_get_fmpz_mat_colwise(whole, nullptr, flint::from(matrix));
  nmod_mat_t reduced;
  nmod_mat_init(reduced, whole->r, whole->c, prime);
  fmpz_mat_get_nmod_mat(reduced, whole);
  Indices pivots(nmod_mat_rref(reduced));
  for (std::size_t i = 0; i < pivots.size(); ++i)
    while (nmod_mat_entry(reduced, i, pivots[i]) == 0) ++pivots[i];
  nmod_mat_clear(reduced);
  return pivots;
}

Matrix kernel(const Matrix& a, std::size_t columns) {
  const auto [rows, pivots] = echelon(a);
  Matrix basis;
  for (std::size_t column = 0; column < columns; ++column) {
    if (std::ranges::binary_search(pivots, column)) continue;
    Vector& x = basis.emplace_back(columns);
    x[column] = 1;
    for (std::size_t i = 0; i < rows.size(); ++i) x[pivots[i]] = -rows[i][column];
  }
  return basis;
}

}  // namespace pomgeo
