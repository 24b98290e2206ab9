// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/claims/pieces.hpp>
#include <pomgeo/claims/vertices.hpp>
#include <pomgeo/polytope/definitions.hpp>
#include <pomgeo/polytope/listing.hpp>

#include <algorithm>

#include "claims/helpers.hpp"

namespace pomgeo::test {
namespace {

TEST_CASE("the vertices of Xi are its cycles") {
  const Finding finding = check_kirchhoff(4);
  CHECK(finding.verdict == Verdict::holds);
  CHECK(count_at(finding, "vertex_count") == 24);
  CHECK(count_at(finding, "dimension") == 12);
  CHECK(count_at(check_kirchhoff(1), "dimension") == 0);
  CHECK(checked("kirchhoff", data_model("maze")).verdict == Verdict::holds);
}

TEST_CASE("Lemma 6 rejects a planted vertex that mixes two actions") {
  const Pomdp model = data_model("example4");
  CHECK(count_at(checked("j-vertices", model), "vertex_count") == 3);
  const Rational third = ratio(1, 3);
  CHECK(judge_j_vertices(model, {{0, third, third, third}}).verdict == Verdict::fails);
}

TEST_CASE("factors that are too small, too large or displaced are rejected") {
  const Pomdp model = data_model("prop9-hexagon");
  const Indices fixed = model.ambiguous_observations();
  const std::vector<StateFactor> right = claimed_factors(model, fixed);
  const Rational bit = ratio(1, 1000);
  for (const auto judge : {judge_decomposition, judge_convexity}) {
    CHECK(judge(model, fixed, right, {}).verdict == Verdict::holds);
    for (std::size_t w = 0; w < right.size(); ++w) {
      for (const Vector& change :
           Matrix{{bit, 0, -bit}, {0, -bit, bit}, {bit, -bit, 0}, {0, 0, bit}, {0, 0, -bit}}) {
        std::vector<StateFactor> wrong = right;
        wrong[w].offset[0] += change[0];
        wrong[w].offset[1] += change[1];
        wrong[w].scale += change[2];
        CHECK(judge(model, fixed, wrong, {}).verdict == Verdict::fails);
      }
    }
  }
  CHECK(count_at(checked("convexity", data_model("example10")), "vertex_count") == 4);
}

// The images of the deterministic completions of theta, whose hull is G_theta.
std::vector<Matrix> completed_images(const Pomdp& model, const Policy& theta,
                                     const Indices& fixed) {
  std::vector<Matrix> images;
  for (Policy policy : deterministic_policies(model)) {
    for (const std::size_t s : fixed) policy[s] = theta[s];
    images.push_back(state_policy(model, policy));
  }
  return images;
}

// A polytope is the product of its projections if the two have the same vertices.
bool is_product_by_hull(const std::vector<Matrix>& images) {
  Matrix product{{}};
  Matrix points(images.size());
  for (std::size_t w = 0; w < images.front().size(); ++w) {
    Matrix rows;
    for (std::size_t i = 0; i < images.size(); ++i) {
      rows.push_back(images[i][w]);
      std::ranges::copy(images[i][w], std::back_inserter(points[i]));
    }
    Matrix longer;
    for (const Vector& corner : extreme_points(rows))
      for (const Vector& start : product)
        std::ranges::copy(corner, std::back_inserter(longer.emplace_back(start)));
    product = longer;
  }
  return std::ranges::is_permutation(extreme_points(points), product);
}

TEST_CASE("with any observations fixed, the judges agree with a convex hull of all policies") {
  std::size_t products = 0;
  for (const auto seed : seeds(150)) {
    CAPTURE(seed);
    Random random{seed};
    const Pomdp model = random.model(random.between(2, 3), 3, random.between(2, 3));
    Indices fixed;
    for (std::size_t s = 0; s < model.observation_count(); ++s)
      if (random.one_in(2)) fixed.push_back(s);
    ClaimOptions options;
    options.theta = random.policy(model);
    const bool product = is_product_by_hull(completed_images(model, *options.theta, fixed));
    const Verdict wanted = product ? Verdict::holds : Verdict::fails;
    REQUIRE(check_decomposition(model, fixed, options).verdict == wanted);
    REQUIRE(check_convexity(model, fixed, options).verdict == wanted);
    products += product ? 1 : 0;

    const LinearSystem piece = f_theta_system(model, *options.theta);
    REQUIRE(count_at(checked("convexity", model, options), "vertex_count") ==
            enumerate_vertices(piece).size());
  }
  CHECK((20 < products && products < 130));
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
