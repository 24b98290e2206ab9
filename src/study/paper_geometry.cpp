// SPDX-License-Identifier: GPL-3.0-or-later
// The polytopes of Montufar, Ghazi-Zahedi and Ay.
#include <pomgeo/chain/classes.hpp>
#include <pomgeo/claims/vertices.hpp>
#include <pomgeo/polytope/faces.hpp>
#include <pomgeo/polytope/listing.hpp>

#include <algorithm>
#include <bit>

#include "study/paper_items.hpp"

namespace pomgeo::study {
namespace {

Outcome has_vertices(const Polytope& polytope, const Matrix& printed) {
  const Matrix found = points_of(list_vertices(polytope));
  return {std::ranges::is_permutation(found, printed), {{"vertices", found}}};
}

Outcome example13_vertices(const ClaimOptions& /*options*/) {
  const Rational t = ratio(1, 3);
  return has_vertices(
      Polytope::f_theta(witness("example10"), Policy{{t, 1 - t}, {1, 0}}),
      {{t, 1 - t, 0, 0, 0, 0}, {0, 0, t, 1 - t, 0, 0}, {0, 0, 0, 0, 1, 0}, {0, 0, 0, 0, 0, 1}});
}

Outcome g_is_a_hexagon(const ClaimOptions& /*options*/) {
  const Polytope g = Polytope::g(witness("prop9-hexagon"));
  const std::vector<Integer> faces = f_vector(g);
  return {faces == std::vector<Integer>{6, 6}, {{"f_vector", faces}}};
}

// From the inequalities while that is quick, and then by counting the listing one by one.
Outcome kirchhoff_vertices(const ClaimOptions& options) {
  Outcome outcome{true, {}};
  Indices counts;
  for (std::size_t n = 1; n <= 9; ++n) {
    if (n <= 6) outcome.agrees &= check_kirchhoff(n, options.deadline).verdict == Verdict::holds;
    VertexIterator vertices(Polytope::kirchhoff(n));
    counts.push_back(0);
    while (vertices.next()) ++counts.back();
    outcome.agrees &= kirchhoff_vertex_count(n) == counts.back();
  }
  outcome.computed.add("vertices_on_1_to_9_states", counts).add("from_inequalities_up_to", 6);
  return outcome;
}

Outcome kirchhoff_facets(const ClaimOptions& options) {
  Outcome outcome{true, {}};
  Indices counts;
  for (std::size_t n = 2; n <= 5; ++n) {
    const Matrix vertices = points_of(list_vertices(Polytope::kirchhoff(n)));
    counts.push_back(convex_hull(vertices, options.deadline).inequalities.size());
    outcome.agrees &= counts.back() == (n == 2 ? 3 : n * n);
  }
  outcome.computed.add("facets_on_2_to_5_states", counts);
  return outcome;
}

// [k] counts the edge sets whose edges all lie on cycles and whose flows have k + 1 dimensions.
std::vector<Integer> cyclic_edge_sets(std::size_t n) {
  std::vector<Integer> counts(n * (n - 1));
  for (std::size_t edges = 1; edges + 1 < std::size_t{1} << (n * n); ++edges) {
    Graph graph(n);
    for (std::size_t e = 0; e < n * n; ++e)
      if ((edges >> e & 1U) != 0) graph[e / n].push_back(e % n);
    const std::vector<RecurrentClass> classes = recurrent_classes(graph);
    if (transient_states(classes, n).empty())
      ++counts.at(std::min(std::popcount(edges) + classes.size() - n - 1, counts.size() - 1));
  }
  return counts;
}

Outcome kirchhoff_faces(std::size_t n, const ClaimOptions& options) {
  const std::vector<Integer> faces =
      f_vector(Polytope::kirchhoff(n), options.threads, options.deadline);
  return {faces == cyclic_edge_sets(n), {{"f_vector", faces}}};
}

}  // namespace

PaperItems geometry_items() {
  const Rational third = ratio(1, 3);
  const Rational half = ratio(1, 2);
  const auto listing = [](const Polytope& polytope, const Matrix& printed) {
    return [=](const ClaimOptions&) { return has_vertices(polytope, printed); };
  };
  const std::string faces =
      "(Not printed.) The faces of Xi are the edge sets whose edges all lie on cycles";
  return {
      {"Example 4", "G is the segment from (1,0; 1,0) to (0,1; 0,1).",
       listing(Polytope::g(witness("example4")), {{1, 0, 1, 0}, {0, 1, 0, 1}})},
      {"Example 4", "J has the vertices (1,0; 0,0), (0,1/3; 0,2/3) and (0,1/3; 2/3,0).",
       listing(Polytope::j(witness("example4")),
               {{1, 0, 0, 0}, {0, third, 0, 2 * third}, {0, third, 2 * third, 0}})},
      {"Proposition 9", "(Not printed.) In the counterexample, G is a hexagon.", g_is_a_hexagon},
      {"Example 10", "G is a square whose first two rows agree.",
       listing(Polytope::g(witness("example10")),
               {{1, 0, 1, 0, 1, 0}, {0, 1, 0, 1, 1, 0}, {0, 1, 0, 1, 0, 1}, {1, 0, 1, 0, 0, 1}})},
      {"Example 13", "F_theta has four vertices, two of which hold theta; here it is 1/3.",
       example13_vertices},
      {"Example 14", "On two states, Xi is the triangle of two loops and one cycle.",
       listing(Polytope::kirchhoff(2), {{1, 0, 0, 0}, {0, 0, 0, 1}, {0, half, half, 0}})},
      {"Appendix B", "The vertices of Xi are the cycles, and its dimension is n(n-1).",
       kirchhoff_vertices},
      {"Appendix B", "(Not printed.) Xi has 3 facets on two states, and n^2 from three on.",
       kirchhoff_facets},
      {"Appendix B", faces + "; 3 states.",
       [](const auto& options) { return kirchhoff_faces(3, options); }},
      {"Appendix B", faces + "; 4 states.",
       [](const auto& options) { return kirchhoff_faces(4, options); }}};
}

}  // namespace pomgeo::study
