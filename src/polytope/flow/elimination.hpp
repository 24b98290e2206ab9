// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The stationary law of a class, by fraction-free elimination of its states in the order of the
// search. Leaves that share a prefix share its elimination, so that a leaf of a bushy tree costs
// a few row operations.
//
// Let move j have the integer weights N_j over the scale d_j, and let p_k be the determinant of
// the first k rows and columns of diag(d) - N. The row of a move at level k holds u_0, ...,
// u_(k-1): from mass p_k d on that move, the chain spends u_j d_j in state j before it leaves the
// first k states. For the last move of a class that is the stationary law, up to a factor. By the
// matrix-tree theorem every number here counts weighted forests, so it is a natural number, no
// larger than the product of the class's scales.
#include "polytope/flow/flow.hpp"
#include "polytope/flow/naturals.hpp"

namespace pomgeo {

template <class Number>
class Elimination {
 public:
  explicit Elimination(const Flow& flow) : flow_(flow), rows_(flow.graph.moves()) {}

  /// A positive multiple of the stationary law, in the order of the moves.
  std::span<const Number> masses(BranchPath moves) {
    const std::size_t last = moves.size() - 1;
    if (levels_.size() <= last) levels_.resize(last + 1);
    std::size_t shared = 0;
    while (shared < std::min(last, eliminated_) && levels_[shared].move == moves[shared]) ++shared;
    if (shared < last) eliminated_ = shared;
    while (eliminated_ < last) eliminate(moves[eliminated_]);

    const Row& visits = row(moves[last], last);
    masses_.resize(moves.size());
    for (std::size_t j = 0; j < last; ++j) masses_[j] = visits.entries[j] * levels_[j].scale;
    naturals::assign(scratch_, flow_.scales[moves[last]]);
    masses_[last] = levels_[last].determinant * scratch_;
    return masses_;
  }

 private:
  struct Row {
    std::uint64_t prefix = 0;
    std::vector<Number> entries;
  };

  struct Level {
    /// Identifies the moves before this level, and so the rows that are still valid here.
    std::uint64_t prefix = 0;
    Number determinant = 1;
    naturals::Divisor<Number> divisor;
    /// Once the level is eliminated: its move, and the weights of the earlier ones into its state.
    Branch move = 0;
    Number scale = 0;
    std::vector<Number> column;
  };

  void eliminate(Branch move) {
    const std::size_t k = eliminated_++;
    Level& level = levels_[k];
    level.move = move;
    level.divisor.set(level.determinant);
    naturals::assign(level.scale, flow_.scales[move]);
    level.column.resize(k);
    for (std::size_t j = 0; j < k; ++j)
      load_weight(level.column[j], levels_[j].move, flow_.graph.owner(move));
    Level& next = levels_[k + 1];
    next.prefix = ++prefixes_;
    find_inflow(returning_, move, row(move, k), level);
    next.determinant = level.determinant * level.scale;
    next.determinant -= returning_;
  }

  void load_weight(Number& weight, Branch move, Branch state) const {
    const std::span<const Branch> successors = flow_.graph.successors(move);
    // Dense rows need no search.
    const auto at = state < successors.size() && successors[state] == state
                        ? successors.begin() + state
                        : std::ranges::lower_bound(successors, state);
    if (at == successors.end() || *at != state)
      weight = 0;
    else
      naturals::assign(weight,
                       flow_.weights[flow_.graph.first_arc(move) + (at - successors.begin())]);
  }

  // The mass that a row of this level sends to the level's state.
  void find_inflow(Number& inflow, Branch move, const Row& visits, const Level& level) {
    load_weight(scratch_, move, flow_.graph.owner(level.move));
    inflow = scratch_ * level.determinant;
    for (std::size_t j = 0; j < level.column.size(); ++j)
      naturals::add_product(inflow, visits.entries[j], level.column[j]);
  }

  const Row& row(Branch move, std::size_t k) {
    std::vector<Row>& rows = rows_[move];
    if (rows.size() <= k) rows.resize(k + 1);
    std::size_t known = k;
    while (rows[known].prefix != levels_[known].prefix) --known;
    for (; known < k; ++known) {
      const Level& level = levels_[known];
      const std::vector<Number>& pivot = rows_[level.move][known].entries;
      const Row& before = rows[known];
      Row& after = rows[known + 1];
      after.prefix = levels_[known + 1].prefix;
      after.entries.resize(known + 1);
      Number& inflow = after.entries[known];
      find_inflow(inflow, move, before, level);
      for (std::size_t j = 0; j < known; ++j)
        naturals::combine(after.entries[j], levels_[known + 1].determinant, before.entries[j],
                          inflow, pivot[j], level.divisor);
    }
    return rows[k];
  }

  const Flow& flow_;
  std::vector<Level> levels_;
  std::size_t eliminated_ = 0;
  std::uint64_t prefixes_ = 0;
  /// [move][level]
  std::vector<std::vector<Row>> rows_;
  std::vector<Number> masses_;
  Number returning_ = 0;
  Number scratch_ = 0;
};

}  // namespace pomgeo
