// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Xi, J and the slice are all the polytope of stationary laws on the moves of some Markov decision
// process. For Xi a move is an edge. A discount adds a last state that every move enters with
// probability 1 - discount, and whose one move draws from the start distribution.
#include "polytope/flow/move_graph.hpp"
#include "polytope/state_piece.hpp"

namespace pomgeo {

struct Flow {
  /// The moves of a state are the corners of its piece. The restart state has no piece.
  std::vector<StatePiece> pieces;
  MoveGraph graph;
  Rational discount = 1;
  /// The probability of an arc is weights[arc] / scales[move]. Both are empty for Xi.
  std::vector<Integer> weights;
  std::vector<Integer> scales;
  /// The expected reward of a move is rewards[move] * reward_unit. Empty for Xi.
  std::vector<Integer> rewards;
  Rational reward_unit;

  [[nodiscard]] bool is_circulation() const { return scales.empty(); }
  [[nodiscard]] bool restarts() const { return graph.states() > pieces.size(); }
  [[nodiscard]] bool is_restart(Branch move) const { return graph.owner(move) == pieces.size(); }
  [[nodiscard]] std::size_t corner(Branch move) const {
    return move - graph.first_move(graph.owner(move));
  }
  /// The probability of the move's i-th successor.
  [[nodiscard]] Rational probability(Branch move, std::size_t i) const {
    return is_circulation() ? Rational(1) : ratio(weights[graph.first_arc(move) + i], scales[move]);
  }
};

/// For the leaves of `class_tree`.
[[nodiscard]] std::unique_ptr<VertexBuilder> flow_builder(const Flow& flow);

[[nodiscard]] LinearSystem flow_facets(const Flow& flow, const Deadline& deadline);

}  // namespace pomgeo
