// SPDX-License-Identifier: GPL-3.0-or-later
#include <algorithm>

#include "polytope/move_graph.hpp"

namespace pomgeo {
namespace {

// The class grows from its least state, the root, within the root's end component among the
// states from the root on. Invariant: every state of that component can still return to the root,
// by the moves chosen and by any moves of the other states. Choosing a move at w keeps it exactly
// if w can still return. Shortest ways back then complete the policy, so below a root that has a
// move, no branch is a dead end.
class ClassTree final : public SearchTree {
 public:
  ClassTree(const MoveGraph& graph, bool through_last)
      : graph_(graph),
        through_last_(through_last),
        chosen_(graph.states(), unreached),
        seen_(graph.states()) {}

  bool expand(std::vector<Branch>& branches) override {
    if (reached_.empty()) {
      for (Branch root = through_last_ ? graph_.states() - 1 : 0; root < graph_.states(); ++root)
        branches.push_back(root);
      return false;
    }
    const std::size_t decided = reached_before_.size();
    if (decided == reached_.size()) return true;
    const Branch state = reached_[decided];
    ++search_;
    for (Branch move = graph_.first_move(state); move < graph_.first_move(state + 1); ++move)
      if (alive_[move] != 0 && (decided == 0 || can_return(move))) branches.push_back(move);
    return false;
  }

  void descend(Branch branch) override {
    if (reached_.empty()) {
      start_at(branch);
      return;
    }
    chosen_[graph_.owner(branch)] = branch;
    reached_before_.push_back(reached_.size());
    if (reached_.size() == alive_states_) return;
    for (const Branch next : graph_.successors(branch))
      if (chosen_[next] == unreached) reach(next);
  }

  void ascend() override {
    std::size_t keep = 0;
    if (!reached_before_.empty()) {
      keep = reached_before_.back();
      reached_before_.pop_back();
      chosen_[reached_[reached_before_.size()]] = undecided;
    }
    for (; reached_.size() > keep; reached_.pop_back()) chosen_[reached_.back()] = unreached;
  }

 private:
  static constexpr Branch unreached = UINT32_MAX;
  static constexpr Branch undecided = UINT32_MAX - 1;

  void reach(Branch state) {
    chosen_[state] = undecided;
    reached_.push_back(state);
  }

  void start_at(Branch root) {
    if (alive_.empty() || root < avoided_) {
      alive_.assign(graph_.moves(), 1);
      avoided_ = 0;
      find_components();
    }
    for (; !through_last_ && avoided_ < root; ++avoided_) {
      if (graph_.count_moves(avoided_, alive_) == 0) continue;
      graph_.avoid(avoided_, alive_);
      find_components();
    }
    move_enters_root_.assign(graph_.moves(), 0);
    state_enters_root_.assign(graph_.states(), 0);
    for (const Branch move : graph_.entering(root))
      if (alive_[move] != 0) move_enters_root_[move] = state_enters_root_[graph_.owner(move)] = 1;
    reach(root);
  }

  void find_components() {
    alive_states_ = 0;
    for (const Indices& members : graph_.keep_end_components(alive_))
      alive_states_ += members.size();
  }

  // Whether the move leads back to the root without passing its own state again. What a failed
  // search has seen is a dead end for the state's other moves too.
  bool can_return(Branch first) {
    if (move_enters_root_[first] != 0) return true;
    seen_[graph_.owner(first)] = search_;
    frontier_.clear();
    bool found = visit(first);
    for (std::size_t i = 0; !found && i < frontier_.size(); ++i) {
      const Branch state = frontier_[i];
      if (chosen_[state] < undecided) {
        found = visit(chosen_[state]);
        continue;
      }
      const Branch end = graph_.first_move(state + 1);
      for (Branch move = graph_.first_move(state); !found && move < end; ++move)
        found = alive_[move] != 0 && visit(move);
    }
    if (found)
      for (const Branch state : frontier_) seen_[state] = 0;
    return found;
  }

  // Whether a successor is one step from the root. The others join the frontier.
  bool visit(Branch move) {
    for (const Branch next : graph_.successors(move)) {
      if (seen_[next] == search_) continue;
      const Branch choice = chosen_[next];
      if ((choice < undecided ? move_enters_root_[choice] : state_enters_root_[next]) != 0)
        return true;
      seen_[next] = search_;
      frontier_.push_back(next);
    }
    return false;
  }

  const MoveGraph& graph_;
  bool through_last_;
  /// The moves in end components of the states from `avoided_` on.
  MoveSet alive_;
  Branch avoided_ = 0;
  std::size_t alive_states_ = 0;
  std::vector<std::uint8_t> move_enters_root_;
  std::vector<std::uint8_t> state_enters_root_;

  std::vector<Branch> chosen_;
  std::vector<Branch> reached_;
  /// The length of `reached_` before each move.
  Indices reached_before_;

  std::vector<std::uint64_t> seen_;
  std::uint64_t search_ = 0;
  std::vector<Branch> frontier_;
};

}  // namespace

std::unique_ptr<SearchTree> class_tree(const MoveGraph& graph, bool through_last) {
  return std::make_unique<ClassTree>(graph, through_last);
}

}  // namespace pomgeo
