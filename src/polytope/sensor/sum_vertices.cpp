// SPDX-License-Identifier: GPL-3.0-or-later
#include "polytope/sensor/sum_vertices.hpp"

#include <pomgeo/exact/linear_program.hpp>

#include <algorithm>
#include <map>

namespace pomgeo {
namespace {

constexpr std::size_t most_conflicts = 5'000;
constexpr std::size_t most_remembered_vertices = 100'000;

std::size_t order_of_first_use(Indices& seen, std::size_t action) {
  const std::size_t place = std::ranges::find(seen, action) - seen.begin();
  if (place == seen.size()) seen.push_back(action);
  return place;
}

}  // namespace

SumVertices::Pattern::Pattern(Indices places, const Indices& policy) : summands(std::move(places)) {
  Indices seen;
  for (const std::size_t k : summands) actions.push_back(order_of_first_use(seen, policy[k]));
}

bool SumVertices::Pattern::matches(const Indices& policy, Indices& seen) const {
  seen.clear();
  for (std::size_t i = 0; i < summands.size(); ++i)
    if (order_of_first_use(seen, policy[summands[i]]) != actions[i]) return false;
  return true;
}

Indices SumVertices::extensions(const Indices& start) {
  const std::size_t next = start.size();
  Indices actions = summands_[next].actions;
  if (!summands_[next].is_dependent) return actions;
  const std::scoped_lock lock(mutex_);
  Indices policy = start;
  policy.emplace_back();
  Indices seen;
  std::erase_if(actions, [&](std::size_t a) {
    policy.back() = a;
    return std::ranges::any_of(
        conflicts_[next], [&](const Pattern& conflict) { return conflict.matches(policy, seen); });
  });
  Indices extending;
  for (const std::size_t a : actions) {
    policy.back() = a;
    // Every vertex of a partial sum extends somehow.
    if ((extending.empty() && a == actions.back()) || is_vertex(policy)) extending.push_back(a);
  }
  return extending;
}

Indices SumVertices::tied_to(std::size_t last) const {
  std::vector<bool> seen(last);
  Indices tied{last};
  for (std::size_t i = 0; i < tied.size(); ++i) {
    for (const std::size_t k : summands_[tied[i]].links) {
      if (k >= last || seen[k]) continue;
      seen[k] = true;
      tied.push_back(k);
    }
  }
  std::ranges::sort(tied);
  return tied;
}

bool SumVertices::is_vertex(const Indices& policy) {
  const Pattern pattern(tied_to(policy.size() - 1), policy);
  Indices key = pattern.actions;
  key.push_back(policy.size());
  if (std::ranges::max(pattern.actions) == 0 || vertices_.contains(key)) return true;
  const Indices conflict = cancelling(pattern);
  if (conflict.empty() && vertices_.size() < most_remembered_vertices)
    vertices_.insert(std::move(key));
  if (!conflict.empty() && conflicts_[conflict.back()].size() < most_conflicts)
    conflicts_[conflict.back()].emplace_back(conflict, policy);
  return conflict.empty();
}

// An action that nobody plays is left out: a linear form may rate it as low as it likes, because
// the columns are non-negative.
Indices SumVertices::cancelling(const Pattern& pattern) const {
  const std::size_t actions = std::ranges::max(pattern.actions) + 1;
  const std::size_t edges = pattern.summands.size() * (actions - 1);
  std::map<std::size_t, Vector> rows;
  const auto add = [&](std::size_t r, std::size_t a, std::size_t edge, const Rational& x) {
    // The rows of action 0 follow from the others.
    if (a != 0) rows.try_emplace(r * actions + a, edges).first->second[edge] = x;
  };
  for (std::size_t i = 0, edge = 0; i < pattern.summands.size(); ++i) {
    for (std::size_t a = 0; a < actions; ++a) {
      if (a == pattern.actions[i]) continue;
      for (const auto& [r, x] : summands_[pattern.summands[i]].in_basis) {
        add(r, a, edge, x);
        add(r, pattern.actions[i], edge, -x);
      }
      ++edge;
    }
  }
  LinearProgram program{Vector(edges), {{Vector(edges, 1), Relation::equal, 1}}};
  for (auto& [index, row] : rows)
    program.constraints.push_back({std::move(row), Relation::equal, 0});
  Indices involved;
  for (const SparseEntry& weight : sparse(maximise(program).point)) {
    const std::size_t k = pattern.summands[weight.index / (actions - 1)];
    if (involved.empty() || involved.back() != k) involved.push_back(k);
  }
  return involved;
}

}  // namespace pomgeo
