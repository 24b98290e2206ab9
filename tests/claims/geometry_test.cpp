// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/claims/representability.hpp>
#include <pomgeo/claims/vertices.hpp>
#include <pomgeo/polytope/listing.hpp>

#include <algorithm>

#include "claims/helpers.hpp"

namespace pomgeo::test {
namespace {

TEST_CASE("the vertices of Xi are its cycles, and a missing cycle is noticed") {
  const Finding finding = check_kirchhoff(4);
  CHECK(finding.verdict == Verdict::holds);
  CHECK(count_at(finding, "vertex_count") == 24);
  CHECK(count_at(finding, "dimension") == 12);
  CHECK(count_at(check_kirchhoff(1), "dimension") == 0);
  CHECK(checked("kirchhoff", data_model("maze")).verdict == Verdict::holds);

  const Matrix vertices = points_of(list_vertices(Polytope::kirchhoff(3)));
  CHECK(judge_kirchhoff(vertices, {vertices.begin() + 1, vertices.end()}).verdict ==
        Verdict::fails);
}

TEST_CASE("Lemma 6 rejects a planted vertex that mixes two actions") {
  const Pomdp model = data_model("example4");
  CHECK(count_at(checked("j-vertices", model), "vertex_count") == 3);
  const Rational third = ratio(1, 3);
  CHECK(judge_j_vertices(model, {{0, third, third, third}}).verdict == Verdict::fails);
}

TEST_CASE("G itself is no product, and F itself is not convex") {
  const Pomdp model = data_model("example10");
  CHECK(checked("decomposition", model).verdict == Verdict::holds);
  CHECK(checked("convexity", model).verdict == Verdict::holds);
  CHECK(check_decomposition(model, {}).verdict == Verdict::fails);
  CHECK(check_convexity(model, {}).verdict == Verdict::fails);
}

TEST_CASE("the face claim fails on the hexagon") {
  const Pomdp model = data_model("prop9-hexagon");
  const Finding finding = checked("faces-of-g", model);
  CHECK(finding.verdict == Verdict::fails);
  CHECK(count_at(finding, "face_dimension") == 2);
  CHECK(count_at(finding, "dimension_of_g") == 2);
  CHECK(checked("faces-of-g", data_model("maze")).verdict == Verdict::holds);
}

// From the facets of G: the largest dimension of a least face that holds a vertex of G_theta.
std::size_t largest_face_by_hull(const Pomdp& model) {
  const Matrix corners = points_of(list_vertices(Polytope::g(model)));
  const std::vector<AffineForm> facets = convex_hull(corners).inequalities;
  std::size_t largest = 0;
  for (const Vertex& vertex : list_vertices(Polytope::g_theta(model, uniform_policy(model)))) {
    Matrix face = corners;
    for (const AffineForm& facet : facets)
      if (facet.at(vertex.point) == 0)
        std::erase_if(face, [&](const Vector& corner) { return facet.at(corner) != 0; });
    largest = std::max(largest, affine_dimension(face));
  }
  return largest;
}

TEST_CASE("the geometric claims on degenerate models, the faces against a convex hull") {
  std::size_t failures = 0;
  for (const auto seed : seeds(120)) {
    CAPTURE(seed);
    Random random{seed};
    const Pomdp model = random.model(random.between(2, 3), random.between(2, 5), 2,
                                     random.one_in(2) ? Rational(1) : random.discount());
    for (const char* claim : {"j-vertices", "decomposition", "convexity"})
      REQUIRE(checked(claim, model).verdict == Verdict::holds);
    const Finding finding = checked("faces-of-g", model);
    const std::size_t largest = largest_face_by_hull(model);
    REQUIRE((finding.verdict == Verdict::holds) == (largest <= model.stochasticity_bound()));
    if (finding.verdict == Verdict::holds) REQUIRE(count_at(finding, "face_dimension") == largest);
    failures += finding.verdict == Verdict::fails ? 1 : 0;
  }
  CHECK(failures > 0);
}

}  // namespace
}  // namespace pomgeo::test
