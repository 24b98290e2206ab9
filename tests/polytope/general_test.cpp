// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <pomgeo/base/error.hpp>
#include <pomgeo/polytope/definitions.hpp>

#include <algorithm>

#include "support/random.hpp"

namespace pomgeo {
namespace {

TEST_CASE("the general enumerator finds the vertices of Xi from its definition") {
  const Indices counts{1, 3, 8, 24, 89};
  for (std::size_t states = 1; states <= counts.size(); ++states) {
    const Matrix vertices = enumerate_vertices(kirchhoff_system(states));
    CHECK(vertices.size() == counts[states - 1]);
    CHECK(affine_dimension(vertices) == states * (states - 1));
  }
}

TEST_CASE("points to inequalities and back leaves the extreme points") {
  for (const auto seed : test::seeds(200)) {
    CAPTURE(seed);
    test::Random random{seed};
    const std::size_t coordinates = random.between(1, 5);
    Matrix points = zero_matrix(random.between(1, 12), coordinates);
    for (Vector& point : points)
      for (Rational& x : point) x = seed % 2 == 0 ? Rational(random.below(3)) : random.number();
    const LinearSystem hull = convex_hull(points);
    const std::size_t dimension = affine_dimension(points);
    REQUIRE(hull.equations.size() == coordinates - dimension);
    REQUIRE(enumerate_vertices(hull) == extreme_points(points));
    for (const AffineForm& facet : hull.inequalities) {
      Matrix on_facet = points;
      std::erase_if(on_facet, [&](const Vector& x) { return facet.at(x) != 0; });
      REQUIRE(affine_dimension(on_facet) == dimension - 1);
    }
  }
}

TEST_CASE("empty sets have no vertices, and unbounded ones are refused") {
  const AffineForm x_is_positive{-1, {{0, 1}}};
  const AffineForm x_is_negative{-1, {{0, -1}}};
  CHECK(enumerate_vertices({2, {}, {x_is_positive, x_is_negative}}).empty());
  CHECK(enumerate_vertices({1, {x_is_positive, x_is_negative}, {}}).empty());
  CHECK_THROWS_AS((void)enumerate_vertices({1, {}, {x_is_positive}}), InputError);
  CHECK_THROWS_AS((void)enumerate_vertices({2, {x_is_positive}, {}}), InputError);
}

}  // namespace
}  // namespace pomgeo
