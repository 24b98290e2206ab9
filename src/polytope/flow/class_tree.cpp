// SPDX-License-Identifier: GPL-3.0-or-later
#include <algorithm>
#include <bit>

#include "polytope/flow/move_graph.hpp"

namespace pomgeo {
namespace {

// A set of states, as bits.
using StateSet = std::vector<std::uint64_t>;

std::uint64_t state_bit(Branch state) { return std::uint64_t{1} << (state % 64); }

// A list of sparse sets of states, each as its non-zero words.
class SparseSets {
 public:
  struct Word {
    std::size_t index;
    std::uint64_t bits;
  };
  using Set = std::span<const Word>;

  /// `states` must not decrease.
  void push_back(std::span<const Branch> states) {
    for (const Branch state : states) {
      if (words_.size() == starts_.back() || words_.back().index != state / 64)
        words_.push_back({state / 64, 0});
      words_.back().bits |= state_bit(state);
    }
    starts_.push_back(words_.size());
  }
  Set operator[](std::size_t i) const {
    return {words_.data() + starts_[i], words_.data() + starts_[i + 1]};
  }

 private:
  std::vector<Word> words_;
  Indices starts_{0};
};

bool sets_meet(SparseSets::Set sparse, const StateSet& set) {
  std::uint64_t common = 0;
  for (const auto& [index, bits] : sparse) common |= bits & set[index];
  return common != 0;
}

template <class Visit>
void for_each_state(std::size_t index, std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(static_cast<Branch>(64 * index + std::countr_zero(bits)));
}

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
        options_(graph.states()),
        exits_(graph.states()),
        is_reached_(graph.states() / 64 + 1) {
    for (Branch move = 0; move < graph.moves(); ++move)
      successors_.push_back(graph.successors(move));
  }

  bool expand(std::vector<Branch>& branches) override {
    if (reached_.empty()) {
      for (Branch root = through_last_ ? graph_.states() - 1 : 0; root < graph_.states(); ++root)
        branches.push_back(root);
      return false;
    }
    if (decisions_.size() == reached_.size()) return true;
    const Branch state = reached_[decisions_.size()];
    branches = options_[state];
    if (!decisions_.empty() && branches.size() > 1) keep_returning(state, branches);
    return false;
  }

  void descend(Branch branch) override {
    if (reached_.empty()) {
      start_at(branch);
      return;
    }
    const Branch state = graph_.owner(branch);
    decisions_.push_back({reached_.size(), exits_[state], near_root_[state / 64]});
    exits_[state] = successors_[branch];
    if (state != reached_.front() && !sets_meet(exits_[state], root_))
      near_root_[state / 64] &= ~state_bit(state);
    for (const auto& [index, bits] : exits_[state])
      for_each_state(index, bits & ~is_reached_[index], [this](Branch next) { reach(next); });
  }

  void ascend() override {
    std::size_t keep = 0;
    if (!decisions_.empty()) {
      const Branch state = reached_[decisions_.size() - 1];
      keep = decisions_.back().reached;
      exits_[state] = decisions_.back().exits;
      near_root_[state / 64] = decisions_.back().near_root;
      decisions_.pop_back();
    }
    for (; reached_.size() > keep; reached_.pop_back())
      is_reached_[reached_.back() / 64] ^= state_bit(reached_.back());
  }

 private:
  // What a decision replaced.
  struct Decision {
    std::size_t reached;
    SparseSets::Set exits;
    std::uint64_t near_root;
  };

  void reach(Branch state) {
    is_reached_[state / 64] |= state_bit(state);
    reached_.push_back(state);
  }

  void start_at(Branch root) {
    if (alive_.empty() || root < avoided_) {
      alive_.assign(graph_.moves(), 1);
      avoided_ = 0;
      graph_.keep_end_components(alive_);
    }
    for (; !through_last_ && avoided_ < root; ++avoided_) {
      if (graph_.count_moves(avoided_, alive_) == 0) continue;
      graph_.avoid(avoided_, alive_);
      graph_.keep_end_components(alive_);
    }
    reach(root);
    root_ = near_root_ = is_reached_;
    options_[root].clear();
    if (graph_.count_moves(root, alive_) > 0) find_options();
  }

  void find_options() {
    usable_.assign(root_.size(), 0);
    all_exits_ = {};
    for (Branch state = 0; state < graph_.states(); ++state) {
      options_[state].clear();
      std::vector<Branch> exits;
      for (Branch move = graph_.first_move(state); move < graph_.first_move(state + 1); ++move) {
        if (alive_[move] == 0) continue;
        options_[state].push_back(move);
        exits.insert(exits.end(), graph_.successors(move).begin(), graph_.successors(move).end());
      }
      std::ranges::sort(exits);
      all_exits_.push_back(exits);
      if (!exits.empty()) usable_[state / 64] |= state_bit(state);
    }
    for (Branch state = 0; state < graph_.states(); ++state) {
      exits_[state] = all_exits_[state];
      if (sets_meet(exits_[state], root_)) near_root_[state / 64] |= state_bit(state);
    }
  }

  // Keeps the moves that lead back to the root without passing their own state again.
  void keep_returning(Branch state, std::vector<Branch>& moves) {
    returning_.resize(near_root_.size());
    for (std::size_t i = 0; i < near_root_.size(); ++i)
      returning_[i] = near_root_[i] & ~(i == state / 64 ? state_bit(state) : 0);
    const auto returns = [this](Branch move) { return sets_meet(successors_[move], returning_); };
    if (std::ranges::all_of(moves, returns)) return;
    waiting_.clear();
    for (std::size_t i = 0; i < usable_.size(); ++i)
      for_each_state(i, usable_[i] & ~returning_[i], [&](Branch other) {
        if (other != state) waiting_.push_back(other);
      });
    const auto must_wait = [this](Branch other) {
      const bool joins = sets_meet(exits_[other], returning_);
      returning_[other / 64] |= joins ? state_bit(other) : 0;
      return !joins;
    };
    // Sweeping to and fro follows a long corridor in either direction at once.
    while (keep_if(waiting_, must_wait)) std::ranges::reverse(waiting_);
    keep_if(moves, returns);
  }

  // Tells whether any went. Unlike std::erase_if it does not branch on tests that are coin tosses.
  template <class Test>
  static bool keep_if(std::vector<Branch>& items, Test test) {
    std::size_t kept = 0;
    for (const Branch item : items) {
      items[kept] = item;
      kept += test(item) ? 1 : 0;
    }
    const bool changed = kept < items.size();
    items.resize(kept);
    return changed;
  }

  const MoveGraph& graph_;
  bool through_last_;
  /// By move.
  SparseSets successors_;
  /// The moves in end components of the states from `avoided_` on.
  MoveSet alive_;
  Branch avoided_ = 0;

  /// For the present root: each state's live moves, where they lead, and the states with any.
  std::vector<std::vector<Branch>> options_;
  SparseSets all_exits_;
  StateSet usable_;
  StateSet root_;

  /// [state]: the successors under its chosen move, or else under all its options.
  std::vector<SparseSets::Set> exits_;
  /// The root, and the states that have it as an exit.
  StateSet near_root_;
  std::vector<Branch> reached_;
  StateSet is_reached_;
  std::vector<Decision> decisions_;

  StateSet returning_;
  std::vector<Branch> waiting_;
};

}  // namespace

std::unique_ptr<SearchTree> class_tree(const MoveGraph& graph, bool through_last) {
  return std::make_unique<ClassTree>(graph, through_last);
}

}  // namespace pomgeo
