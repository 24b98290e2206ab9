// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/sparse.hpp>

namespace pomgeo {

/// [w] lists the successors of w, in any order; repeats do no harm.
using Graph = std::vector<Indices>;

/// A Markov chain: [w] is the law of the state after w.
using Chain = std::vector<SparseRow>;

struct RecurrentClass {
  /// In increasing order.
  Indices states;
  std::size_t period = 1;

  bool operator==(const RecurrentClass&) const = default;
};

/// The indices of the non-zero entries.
[[nodiscard]] Indices support_of(const SparseRow& row);
[[nodiscard]] Graph graph_of(const Chain& chain);

/// The states that some path from `sources` meets, those included, in increasing order.
[[nodiscard]] Indices reachable(const Graph& graph, const Indices& sources);

/// Each in increasing order. Edges between components lead to earlier ones.
[[nodiscard]] std::vector<Indices> strong_components(const Graph& graph);

/// The strong components that no edge leaves, by least state. Linear time.
/// A state with no successor is a class of period 0.
[[nodiscard]] std::vector<RecurrentClass> recurrent_classes(const Graph& graph);
[[nodiscard]] std::vector<RecurrentClass> recurrent_classes(const Chain& chain);

/// The classes that lie in `states`, a sorted set that no edge leaves.
[[nodiscard]] std::vector<RecurrentClass> classes_among(std::vector<RecurrentClass> classes,
                                                        const Indices& states);

/// The states below `count` that lie in none of the classes.
[[nodiscard]] Indices transient_states(const std::vector<RecurrentClass>& classes,
                                       std::size_t count);

/// The rows and columns of `states`, which must increase, renumbered from 0.
[[nodiscard]] Chain restricted(const Chain& chain, const Indices& states);

}  // namespace pomgeo
