// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The polytopes as Montufar, Ghazi-Zahedi and Ay define them, for `enumerate_vertices`. These
// systems are redundant, and assume no theorem. Coordinates are in row-major order.
#include <pomgeo/model/policy.hpp>
#include <pomgeo/polytope/general.hpp>

namespace pomgeo {

/// Xi: the distributions p(w, w') with equal marginals.
[[nodiscard]] LinearSystem kirchhoff_system(std::size_t states);

/// J: the stationary distributions p(w, a), or, if the model is discounted, the normalised
/// discounted frequencies from its start.
[[nodiscard]] LinearSystem j_system(const Pomdp& model);

/// F_theta: the distributions p(w, a) whose conditionals lie in G_theta. Only the rows of theta
/// on the ambiguous observations count.
[[nodiscard]] LinearSystem f_theta_system(const Pomdp& model, const Policy& theta);

}  // namespace pomgeo
