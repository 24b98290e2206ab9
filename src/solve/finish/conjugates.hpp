// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// A polynomial that vanishes at a rational function of an algebraic point of the plane.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/exact/real.hpp>

#include "exact/flint.hpp"

namespace pomgeo::solver {

/// A polynomial in y whose coefficients are polynomials in x, constant term first.
using Bivariate = std::vector<flint::FmpzPoly>;

struct PlanePoint {
  Real x;
  Real y;
  /// Of degree 1 in y; it vanishes at the point, and its leading coefficient does not.
  /// Empty if nothing depends on y.
  Bivariate linear;
};

/// A multiple of the product of T * bottom - top over the conjugates of the point. `bottom` must
/// not vanish there.
[[nodiscard]] flint::FmpzPoly conjugate_product(const PlanePoint& point, const Bivariate& top,
                                                const Bivariate& bottom, const Deadline& deadline);

}  // namespace pomgeo::solver
