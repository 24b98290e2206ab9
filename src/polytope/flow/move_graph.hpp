// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The combinatorics of a Markov decision process: states, their moves, and where each can lead.
#include "polytope/shape.hpp"

namespace pomgeo {

/// A flag for each move. Bytes are much faster than std::vector<bool>.
using MoveSet = std::vector<std::uint8_t>;

class MoveGraph {
 public:
  /// Adds a move to the state being built. `successors` must increase.
  void add_move(std::span<const std::size_t> successors);
  void end_state();
  /// Call once, after the last state.
  void finish();

  [[nodiscard]] Branch states() const { return static_cast<Branch>(first_move_.size() - 1); }
  [[nodiscard]] Branch moves() const { return static_cast<Branch>(owner_.size()); }
  /// The moves of a state end where those of the next one start.
  [[nodiscard]] Branch first_move(Branch state) const { return first_move_[state]; }
  [[nodiscard]] Branch owner(Branch move) const { return owner_[move]; }
  /// An arc is a move with one of its successors. Arcs are numbered in that order.
  [[nodiscard]] std::size_t first_arc(Branch move) const { return first_arc_[move]; }
  [[nodiscard]] std::span<const Branch> successors(Branch move) const {
    return {heads_.data() + first_arc_[move], heads_.data() + first_arc_[move + 1]};
  }
  /// The moves that can lead to a state.
  [[nodiscard]] const std::vector<Branch>& entering(Branch state) const { return entering_[state]; }
  [[nodiscard]] bool is_deterministic() const { return heads_.size() == owner_.size(); }

  [[nodiscard]] std::size_t count_moves(Branch state, const MoveSet& alive) const;

  /// Removes the moves that enter a state, and then those that enter any state left without one.
  void avoid(Branch state, MoveSet& alive) const;

  /// Keeps the moves that some stationary law within `alive` uses. Returns the states of each
  /// maximal end component: a set that is closed and strongly connected under those moves.
  std::vector<Indices> keep_end_components(MoveSet& alive) const;

 private:
  std::vector<Branch> first_move_{0};
  std::vector<Branch> owner_;
  std::vector<std::size_t> first_arc_{0};
  std::vector<Branch> heads_;
  std::vector<std::vector<Branch>> entering_;
};

/// The pairs (recurrent class of a deterministic policy, the policy on it). A path is the class's
/// least state, and then a move for each state as it is reached, breadth first.
/// With `through_last`, only the classes that hold the last state, which then comes first.
[[nodiscard]] std::unique_ptr<SearchTree> class_tree(const MoveGraph& graph, bool through_last);

}  // namespace pomgeo
