// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Exact conversions for any polytope, by the double description method. They know nothing of
// POMDPs, so they can check theorems that the fast listings assume. The cost is exponential in
// the worst case: expect seconds at a few thousand vertices.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/exact/matrix.hpp>
#include <pomgeo/exact/sparse.hpp>

namespace pomgeo {

/// constant + linear . x
struct AffineForm {
  Rational constant;
  SparseRow linear;

  [[nodiscard]] Rational at(const Vector& x) const { return constant + dot(linear, x); }
  bool operator==(const AffineForm&) const = default;
};

/// The positive multiple whose coefficients are coprime integers.
[[nodiscard]] AffineForm primitive(AffineForm form);

/// The points with `coordinates` entries at which each equation is 0 and each inequality >= 0.
struct LinearSystem {
  std::size_t coordinates = 0;
  std::vector<AffineForm> equations{};
  std::vector<AffineForm> inequalities{};
};

/// The vertices, in lexicographic order; none if the system has no solution.
/// @throws InputError if the set is unbounded, and Stopped at the deadline.
[[nodiscard]] Matrix enumerate_vertices(const LinearSystem& system, const Deadline& deadline = {});

/// Independent equations of the affine hull of one or more points, and one inequality a facet.
[[nodiscard]] LinearSystem convex_hull(const Matrix& points, const Deadline& deadline = {});

/// The dimension of the affine hull of one or more points.
[[nodiscard]] std::size_t affine_dimension(const Matrix& points);

/// The points that are no convex combination of others, each once, in lexicographic order.
[[nodiscard]] Matrix extreme_points(Matrix points, const Deadline& deadline = {});

}  // namespace pomgeo
