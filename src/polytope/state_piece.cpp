// SPDX-License-Identifier: GPL-3.0-or-later
#include "polytope/state_piece.hpp"

#include <algorithm>

namespace pomgeo {
namespace {

// p(w, a) - fixed(a) p(w)
SparseRow excess_over_fixed(const StatePiece& piece, std::size_t action) {
  SparseRow form{{piece.offset + action, 1}};
  const Rational share = entry(piece.fixed, action);
  if (share != 0) append_scaled(form, piece.row_sum(), -share);
  return merged(std::move(form));
}

}  // namespace

void append_scaled(SparseRow& sum, const SparseRow& row, const Rational& factor) {
  for (const auto& [index, value] : row) sum.push_back({index, factor * value});
}

SparseRow StatePiece::law_at(std::size_t corner) const {
  SparseRow law = fixed;
  law.push_back({actions[corner], free});
  return merged(std::move(law));
}

SparseRow StatePiece::row_sum() const {
  SparseRow form;
  for (const std::size_t a : actions) form.push_back({offset + a, 1});
  return form;
}

SparseRow StatePiece::weight_of(std::size_t corner) const {
  if (free == 0) return row_sum();
  SparseRow form = excess_over_fixed(*this, actions[corner]);
  for (SparseEntry& term : form) term.value /= free;
  return form;
}

void StatePiece::add_span_equations(std::vector<AffineForm>& equations) const {
  for (std::size_t a = 0; a < width; ++a) {
    if (!std::ranges::binary_search(actions, a))
      equations.push_back({0, {{offset + a, 1}}});
    else if (free == 0 && a != actions.back())
      equations.push_back({0, excess_over_fixed(*this, a)});
  }
}

std::vector<StatePiece> free_pieces(const Pomdp& model) {
  std::vector<StatePiece> pieces;
  pieces.reserve(model.state_count());
  for (std::size_t w = 0; w < model.state_count(); ++w)
    pieces.push_back({w * model.action_count(), model.action_count(), model.actions_in(w)});
  return pieces;
}

std::vector<StatePiece> theta_pieces(const Pomdp& model, const Policy& theta) {
  std::vector<StatePiece> pieces = free_pieces(model);
  for (const std::size_t s : model.ambiguous_observations()) {
    const SparseRow law = sparse(theta[s]);
    for (const auto& [w, probability] : model.states_behind(s)) {
      append_scaled(pieces[w].fixed, law, probability);
      pieces[w].free -= probability;
    }
  }
  for (StatePiece& piece : pieces) piece.fixed = merged(std::move(piece.fixed));
  return pieces;
}

}  // namespace pomgeo
