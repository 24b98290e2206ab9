// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/matrix.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

namespace pomgeo {

std::optional<ScaledVector> solve_sparse(const std::vector<SparseRow>& a, const Vector& b,
                                         const Deadline& deadline) {
  deadline.check();
  Matrix full;
  for (const SparseRow& row : a) full.push_back(dense(row, a.size()));
  const std::optional<Vector> x = solve_linear(full, b);
  if (!x) return std::nullopt;
  return scaled(*x);
}

}  // namespace pomgeo
