// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/classes.hpp>

// The adaptor must precede the algorithm.
// clang-format off
#include <boost/graph/vector_as_graph.hpp>
#include <boost/graph/strong_components.hpp>
// clang-format on

#include <algorithm>
#include <numeric>

namespace pomgeo {
namespace {

constexpr std::size_t unvisited = SIZE_MAX;

// The period is the greatest common divisor of the edges' defects in breadth-first depth.
std::size_t period_from(const Graph& graph, std::size_t root, Indices& depth) {
  std::size_t period = 0;
  Indices queue{root};
  depth[root] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const std::size_t w = queue[head];
    for (const std::size_t next : graph[w]) {
      if (depth[next] == unvisited) {
        depth[next] = depth[w] + 1;
        queue.push_back(next);
      }
      period = std::gcd(period, depth[w] + 1 - depth[next]);
    }
  }
  return period;
}

Indices marked_states(const std::vector<bool>& marks) {
  Indices states;
  for (std::size_t w = 0; w < marks.size(); ++w)
    if (marks[w]) states.push_back(w);
  return states;
}

}  // namespace

Indices support_of(const SparseRow& row) {
  Indices support;
  support.reserve(row.size());
  for (const SparseEntry& item : row) support.push_back(item.index);
  return support;
}

Graph graph_of(const Chain& chain) {
  Graph graph;
  graph.reserve(chain.size());
  for (const SparseRow& row : chain) graph.push_back(support_of(row));
  return graph;
}

Indices reachable(const Graph& graph, const Indices& sources) {
  std::vector<bool> seen(graph.size());
  Indices pending = sources;
  for (const std::size_t w : sources) seen[w] = true;
  while (!pending.empty()) {
    const std::size_t w = pending.back();
    pending.pop_back();
    for (const std::size_t next : graph[w]) {
      if (!seen[next]) pending.push_back(next);
      seen[next] = true;
    }
  }
  return marked_states(seen);
}

std::vector<Indices> strong_components(const Graph& graph) {
  if (graph.empty()) return {};
  Indices label(graph.size());
  std::vector<Indices> components(boost::strong_components(graph, label.data()));
  for (std::size_t w = 0; w < graph.size(); ++w) components[label[w]].push_back(w);
  return components;
}

std::vector<RecurrentClass> recurrent_classes(const Graph& graph) {
  std::vector<RecurrentClass> classes;
  std::vector<bool> earlier(graph.size());
  Indices depth(graph.size(), unvisited);
  const auto leaves = [&](std::size_t w) {
    return std::ranges::any_of(graph[w], [&](std::size_t next) -> bool { return earlier[next]; });
  };
  for (const Indices& states : strong_components(graph)) {
    if (std::ranges::none_of(states, leaves))
      classes.push_back({states, period_from(graph, states.front(), depth)});
    for (const std::size_t w : states) earlier[w] = true;
  }
  std::ranges::sort(classes, {}, &RecurrentClass::states);
  return classes;
}

std::vector<RecurrentClass> recurrent_classes(const Chain& chain) {
  return recurrent_classes(graph_of(chain));
}

std::vector<RecurrentClass> classes_among(std::vector<RecurrentClass> classes,
                                          const Indices& states) {
  std::erase_if(classes, [&](const RecurrentClass& closed) {
    return !std::ranges::binary_search(states, closed.states.front());
  });
  return classes;
}

Indices transient_states(const std::vector<RecurrentClass>& classes, std::size_t count) {
  std::vector<bool> transient(count, true);
  for (const RecurrentClass& closed : classes)
    for (const std::size_t w : closed.states) transient[w] = false;
  return marked_states(transient);
}

Chain restricted(const Chain& chain, const Indices& states) {
  Chain part(states.size());
  for (std::size_t i = 0; i < states.size(); ++i) {
    part[i].reserve(chain[states[i]].size());
    for (const auto& [next, probability] : chain[states[i]]) {
      const auto found = std::ranges::lower_bound(states, next);
      if (found != states.end() && *found == next)
        part[i].push_back({static_cast<std::size_t>(found - states.begin()), probability});
    }
  }
  return part;
}

}  // namespace pomgeo
