// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/claims/vertices.hpp>
#include <pomgeo/polytope/definitions.hpp>
#include <pomgeo/polytope/listing.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "claims/support.hpp"

namespace pomgeo {
namespace {

constexpr std::size_t most_whole_kirchhoff_states = 7;
constexpr std::size_t most_blind_vertices = 20'000;
constexpr std::size_t most_blind_coordinates = 1000;
constexpr std::size_t most_shown_vertices = 30;

// The fast listing, unless the general enumerator could not follow it.
std::optional<Matrix> listed_if_few(const Polytope& polytope, const Deadline& deadline) {
  Selection first;
  first.limit = most_blind_vertices + 1;
  if (count_vertices(polytope, first, deadline) > most_blind_vertices) return std::nullopt;
  return points_of(list_vertices(polytope, first, deadline));
}

Finding too_many_vertices() {
  return claims::too_large(fmt::format("it takes up to {} vertices in {} coordinates",
                                       most_blind_vertices, most_blind_coordinates));
}

Record describe_frequencies(const Pomdp& model, const Vector& point) {
  Matrix table = zero_matrix(model.state_count(), model.action_count());
  for (const auto& [i, x] : sparse(point))
    table[i / model.action_count()][i % model.action_count()] = x;
  return describe_pairs(model, model.states(), support_of(table), table);
}

}  // namespace

Finding judge_kirchhoff(Matrix vertices, Matrix cycles) {
  std::ranges::sort(vertices);
  std::ranges::sort(cycles);
  Record evidence{{"vertex_count", vertices.size()}, {"cycle_count", cycles.size()}};
  Matrix unmatched;
  std::ranges::set_symmetric_difference(vertices, cycles, std::back_inserter(unmatched));
  if (!unmatched.empty()) evidence.add("unmatched", unmatched.front());
  return claims::decided(
      unmatched.empty(),
      "The vertices found from the inequalities are the uniform laws on the simple cycles.",
      "This point is a vertex or the uniform law on a simple cycle, but not both.",
      std::move(evidence));
}

Finding check_kirchhoff(std::size_t states, const Deadline& deadline) {
  if (states > most_whole_kirchhoff_states + 1) return too_many_vertices();
  const Polytope polytope = Polytope::kirchhoff(states);
  const Matrix vertices = enumerate_vertices(kirchhoff_system(states), deadline);
  Finding finding = judge_kirchhoff(vertices, points_of(list_vertices(polytope, {}, deadline)));
  const std::size_t dimension = affine_dimension(vertices);
  finding.evidence.add("states", states).add("dimension", dimension);
  if (dimension != states * (states - 1))
    return {Verdict::fails, "The dimension is not n (n - 1).", finding.evidence};
  if (vertices.size() <= most_shown_vertices)
    finding.evidence.add("vertices", Datum(vertices, Layout::matrix));
  return finding;
}

Finding check_kirchhoff(const Pomdp& model, const ClaimOptions& options) {
  const std::size_t n = model.state_count();
  if (n <= most_whole_kirchhoff_states) return check_kirchhoff(n, options.deadline);
  if (n * n > most_blind_coordinates) return too_many_vertices();
  std::optional<Matrix> cycles = listed_if_few(Polytope::kirchhoff(model), options.deadline);
  if (!cycles) return too_many_vertices();
  LinearSystem face = kirchhoff_system(n);
  const Graph moves = graph_of(model, full_support(model));
  for (std::size_t w = 0; w < n; ++w)
    for (std::size_t next = 0; next < n; ++next)
      if (std::ranges::count(moves[w], next) == 0)
        face.equations.push_back({0, {{w * n + next, 1}}});
  Finding finding = judge_kirchhoff(enumerate_vertices(face, options.deadline), std::move(*cycles));
  finding.reason += " Only the face on the model's moves was checked, as the whole is too large.";
  return finding;
}

Finding judge_j_vertices(const Pomdp& model, const Matrix& vertices) {
  Record evidence{{"vertex_count", vertices.size()}};
  List shown;
  for (const Vector& vertex : vertices) {
    const SparseRow played = sparse(vertex);
    const auto state_of = [&](const SparseEntry& x) { return x.index / model.action_count(); };
    if (std::ranges::adjacent_find(played, {}, state_of) != played.end())
      return {Verdict::fails, "This vertex of J plays two actions in one state.",
              evidence.add("vertex", describe_frequencies(model, vertex))};
    if (vertices.size() <= most_shown_vertices)
      shown.emplace_back(describe_frequencies(model, vertex));
  }
  if (!shown.empty()) evidence.add("vertices", std::move(shown));
  return {Verdict::holds,
          "Each vertex of J, found from its inequalities, plays at most one action in each state.",
          std::move(evidence)};
}

Finding check_j_vertices(const Pomdp& model, const ClaimOptions& options) {
  if (model.state_count() * model.action_count() > most_blind_coordinates ||
      !listed_if_few(Polytope::j(model), options.deadline))
    return too_many_vertices();
  return judge_j_vertices(model, enumerate_vertices(j_system(model), options.deadline));
}

}  // namespace pomgeo
