// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The makers of each shape.
#include "polytope/shape.hpp"
#include "polytope/state_piece.hpp"

namespace pomgeo {

using SharedShape = std::shared_ptr<const PolytopeShape>;

/// The face of Xi on the given edges. [w] lists the successors of w in increasing order.
[[nodiscard]] SharedShape circulation_shape(std::vector<Indices> successors);
/// The points of J whose conditionals lie in the pieces.
[[nodiscard]] SharedShape stationary_shape(const Pomdp& model, std::vector<StatePiece> pieces);
/// G.
[[nodiscard]] SharedShape sensor_shape(const Pomdp& model);
/// G_theta: the product of the pieces.
[[nodiscard]] SharedShape product_shape(std::vector<StatePiece> pieces);
/// F_theta: the simplex on the corners of all pieces.
[[nodiscard]] SharedShape join_shape(std::vector<StatePiece> pieces);

}  // namespace pomgeo
