// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <pomgeo/base/error.hpp>
#include <pomgeo/polytope/faces.hpp>

#include <set>

#include "polytope/samples.hpp"

namespace pomgeo {
namespace {

// Each facet as the vertices on it.
std::multiset<Indices> facet_vertices(const LinearSystem& system, const Matrix& points) {
  std::multiset<Indices> facets;
  for (const AffineForm& facet : system.inequalities) {
    Indices on_it;
    for (std::size_t v = 0; v < points.size(); ++v) {
      REQUIRE(facet.at(points[v]) >= 0);
      if (facet.at(points[v]) == 0) on_it.push_back(v);
    }
    facets.insert(on_it);
  }
  return facets;
}

// Every non-empty intersection of facets.
std::set<Indices> proper_faces(const std::multiset<Indices>& facets) {
  std::set<Indices> faces;
  for (const Indices& facet : facets) {
    for (const Indices& face : std::set<Indices>(faces)) {
      Indices common;
      std::ranges::set_intersection(face, facet, std::back_inserter(common));
      if (!common.empty()) faces.insert(common);
    }
    faces.insert(facet);
  }
  return faces;
}

TEST_CASE("the facets and f-vectors of the Kirchhoff polytope") {
  CHECK(Polytope::kirchhoff(1).facets().inequalities.empty());
  CHECK(Polytope::kirchhoff(2).facets().inequalities.size() == 3);
  for (const std::size_t n : {3, 4, 5, 20})
    CHECK(Polytope::kirchhoff(n).facets().inequalities.size() == n * n);
  CHECK(f_vector(Polytope::kirchhoff(1)).empty());
  CHECK(f_vector(Polytope::kirchhoff(3)) == std::vector<Integer>{8, 27, 49, 51, 30, 9});
  CHECK(f_vector(Polytope::kirchhoff(4)) ==
        std::vector<Integer>{24, 209, 956, 2675, 4953, 6339, 5740, 3712, 1710, 552, 120, 16});
  CHECK(edge_graph(Polytope::kirchhoff(4)).size() == 209);
  CHECK_THROWS_AS((void)f_vector(Polytope::kirchhoff(7)), InputError);
  CHECK_THROWS_AS((void)f_vector(Polytope::kirchhoff(5), 0, Deadline(0)), Stopped);
}

TEST_CASE("the facets are those of the vertices' hull, with independent equations") {
  for (const auto seed : test::seeds(600)) {
    CAPTURE(seed);
    const test::Sample sample(seed);
    const Matrix points = test::sorted_points(sample.polytope);
    const LinearSystem facets = sample.polytope.facets();
    REQUIRE(facets.equations.size() == facets.coordinates - affine_dimension(points));
    REQUIRE(enumerate_vertices(facets) == points);
    REQUIRE(facet_vertices(facets, points) == facet_vertices(convex_hull(points), points));
  }
}

TEST_CASE("f-vectors and edges are those of the lattice of intersections") {
  for (const auto seed : test::seeds(240)) {
    CAPTURE(seed);
    const test::Sample sample(seed, 3);
    const Matrix points = points_of(list_vertices(sample.polytope));
    std::vector<Integer> counts(affine_dimension(points));
    std::vector<Edge> edges;
    if (points.size() == 2) edges.push_back({0, 1});
    for (const Indices& face : proper_faces(facet_vertices(convex_hull(points), points))) {
      Matrix corners;
      for (const std::size_t v : face) corners.push_back(points[v]);
      ++counts.at(affine_dimension(corners));
      if (face.size() == 2) edges.push_back({face[0], face[1]});
    }
    REQUIRE(f_vector(sample.polytope) == counts);
    REQUIRE(edge_graph(sample.polytope) == edges);
  }
}

}  // namespace
}  // namespace pomgeo
