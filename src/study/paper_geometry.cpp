// SPDX-License-Identifier: GPL-3.0-or-later
// The polytopes of Montufar, Ghazi-Zahedi and Ay. The fast listings are built on the statements
// that these rows check, so every polytope here comes from its definition.
#include <pomgeo/chain/classes.hpp>
#include <pomgeo/claims/vertices.hpp>
#include <pomgeo/polytope/definitions.hpp>

#include <algorithm>

#include "study/paper_items.hpp"

namespace pomgeo::study {
namespace {

Outcome are_the_vertices(const Matrix& found, const Matrix& printed) {
  return {std::ranges::is_permutation(found, printed),
          {{"vertices", Datum(found, Layout::matrix)}}};
}

// A linear image of the policy polytope is the hull of the images of the deterministic policies.
Matrix vertices_of_g(const Pomdp& model, const Deadline& deadline) {
  const Support actions = full_support(model);
  Indices places(actions.size());
  Matrix images;
  do {
    Indices choice;
    for (std::size_t s = 0; s < places.size(); ++s) choice.push_back(actions[s][places[s]]);
    Vector& image = images.emplace_back();
    for (const Vector& row : state_policy(model, deterministic_policy(model, choice)))
      image.insert(image.end(), row.begin(), row.end());
  } while (next_choice(places, actions));
  return extreme_points(std::move(images), deadline);
}

Outcome g_is_a_hexagon(const ClaimOptions& options) {
  const Matrix vertices = vertices_of_g(witness("prop9-hexagon"), options.deadline);
  const Indices faces{vertices.size(), convex_hull(vertices, options.deadline).inequalities.size()};
  return {affine_dimension(vertices) == 2 && faces == Indices{6, 6}, {{"f_vector", faces}}};
}

Outcome kirchhoff_vertices(const ClaimOptions& options) {
  Outcome outcome{true, {}};
  List counts;
  for (std::size_t n = 1; n <= 6; ++n) {
    const Outcome one = outcome_of(check_kirchhoff(n, options.deadline), {"vertex_count"});
    outcome.agrees &= one.agrees;
    counts.push_back(one.computed.at("vertex_count"));
  }
  outcome.computed.add("vertices_on_1_to_6_states", std::move(counts));
  return outcome;
}

Outcome kirchhoff_facets(const ClaimOptions& options) {
  Outcome outcome{true, {}};
  Indices counts;
  for (std::size_t n = 2; n <= 5; ++n) {
    const Matrix vertices = enumerate_vertices(kirchhoff_system(n), options.deadline);
    counts.push_back(convex_hull(vertices, options.deadline).inequalities.size());
    outcome.agrees &= counts.back() == (n == 2 ? 3 : n * n);
  }
  outcome.computed.add("facets_on_2_to_5_states", counts);
  return outcome;
}

// An edge set has a bit for each of the n * n edges.
bool has_only_cycles(std::size_t edges, std::size_t n) {
  Graph graph(n);
  for (std::size_t e = 0; e < n * n; ++e)
    if ((edges >> e & 1U) != 0) graph[e / n].push_back(e % n);
  return transient_states(recurrent_classes(graph), n).empty();
}

// The only inequalities of Xi say that coordinates are non-negative. So its faces are the unions of
// its vertices' supports, and a face of dimension k tops a longest chain of k + 1 faces.
Outcome kirchhoff_faces(std::size_t n, const ClaimOptions& options) {
  Indices supports;
  for (const Vector& vertex : enumerate_vertices(kirchhoff_system(n), options.deadline)) {
    supports.push_back(0);
    for (const SparseEntry& edge : sparse(vertex)) supports.back() |= std::size_t{1} << edge.index;
  }
  // Zero for an edge set that is no face.
  Indices height(std::size_t{1} << (n * n));
  for (const std::size_t support : supports) height[support] = 1;
  bool agrees = true;
  std::vector<Integer> counts;
  for (std::size_t edges = 1; edges < height.size(); ++edges) {
    agrees = agrees && (height[edges] > 0) == has_only_cycles(edges, n);
    if (height[edges] == 0) continue;
    counts.resize(std::max(counts.size(), height[edges]));
    ++counts[height[edges] - 1];
    for (const std::size_t support : supports)
      if (const std::size_t wider = edges | support; wider != edges)
        height[wider] = std::max(height[wider], height[edges] + 1);
  }
  // An f-vector leaves out the polytope itself.
  counts.pop_back();
  return {agrees, {{"f_vector", counts}}};
}

}  // namespace

PaperItems geometry_items() {
  const Rational third = ratio(1, 3);
  const Rational half = ratio(1, 2);
  const auto solutions = [](const LinearSystem& system, const Matrix& printed) {
    return [=](const ClaimOptions& options) {
      return are_the_vertices(enumerate_vertices(system, options.deadline), printed);
    };
  };
  const auto image = [](const char* model, const Matrix& printed) {
    return [=](const ClaimOptions& options) {
      return are_the_vertices(vertices_of_g(witness(model), options.deadline), printed);
    };
  };
  const std::string faces =
      "(Not printed.) The faces of Xi are the edge sets whose edges all lie on cycles";
  return {
      {"Example 4", "G is the segment from (1,0; 1,0) to (0,1; 0,1).",
       image("example4", {{1, 0, 1, 0}, {0, 1, 0, 1}})},
      {"Example 4", "J has the vertices (1,0; 0,0), (0,1/3; 0,2/3) and (0,1/3; 2/3,0).",
       solutions(j_system(witness("example4")),
                 {{1, 0, 0, 0}, {0, third, 0, 2 * third}, {0, third, 2 * third, 0}})},
      {"Proposition 9", "(Not printed.) In the counterexample, G is a hexagon.", g_is_a_hexagon},
      {"Example 10", "G is a square whose first two rows agree.",
       image("example10",
             {{1, 0, 1, 0, 1, 0}, {0, 1, 0, 1, 1, 0}, {0, 1, 0, 1, 0, 1}, {1, 0, 1, 0, 0, 1}})},
      {"Example 13", "F_theta has four vertices, two of which hold theta; here it is 1/3.",
       solutions(f_theta_system(witness("example10"), {{third, 2 * third}, {1, 0}}),
                 {{third, 2 * third, 0, 0, 0, 0},
                  {0, 0, third, 2 * third, 0, 0},
                  {0, 0, 0, 0, 1, 0},
                  {0, 0, 0, 0, 0, 1}})},
      {"Example 14", "On two states, Xi is the triangle of two loops and one cycle.",
       solutions(kirchhoff_system(2), {{1, 0, 0, 0}, {0, 0, 0, 1}, {0, half, half, 0}})},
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
