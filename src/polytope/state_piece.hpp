// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/polytope/listing.hpp>

namespace pomgeo {

/// The factor of G_theta at one state: the simplex fixed + free * (any law on `actions`).
/// Without theta it is all laws on the actions.
struct StatePiece {
  /// The coordinate of (state, action 0), and the length of a row.
  std::size_t offset = 0;
  std::size_t width = 0;
  Indices actions;
  SparseRow fixed{};
  Rational free = 1;

  /// One if theta fixes the whole row, or vertices would repeat.
  [[nodiscard]] std::size_t corners() const { return free == 0 ? 1 : actions.size(); }
  [[nodiscard]] std::size_t action_at(std::size_t corner) const {
    return free == 0 ? Step::by_theta : actions[corner];
  }
  /// p(a|w), by action.
  [[nodiscard]] SparseRow law_at(std::size_t corner) const;

  /// A row p(w, .) in the cone over this simplex is a unique sum of corners. This linear form in
  /// the coordinates gives the weight of one.
  [[nodiscard]] SparseRow weight_of(std::size_t corner) const;
  /// Appends independent equations for the span of that cone.
  void add_span_equations(std::vector<AffineForm>& equations) const;
  /// The form p(w).
  [[nodiscard]] SparseRow row_sum() const;
};

/// Each state may choose its own action.
[[nodiscard]] std::vector<StatePiece> free_pieces(const Pomdp& model);
[[nodiscard]] std::vector<StatePiece> theta_pieces(const Pomdp& model, const Policy& theta);

/// sum += factor * row, left unmerged.
void append_scaled(SparseRow& sum, const SparseRow& row, const Rational& factor);

}  // namespace pomgeo
