// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The exact coordinates of an isolated critical point.
#include <pomgeo/exact/real.hpp>

#include "solve/finish/critical_point.hpp"

namespace pomgeo::solver {

/// The point, if it is made of short fractions. Quick.
[[nodiscard]] std::optional<Vector> rational_form(const FaceSystem& system,
                                                  const CriticalPoint& critical,
                                                  const Deadline& deadline);

/// All of the problem's variables and then the level, with their minimal polynomials.
/// @throws Stopped after the deadline, once the call of FLINT that is then running has ended.
[[nodiscard]] std::vector<Real> algebraic_form(const FaceSystem& system,
                                               const CriticalPoint& critical,
                                               const Deadline& deadline);

}  // namespace pomgeo::solver
