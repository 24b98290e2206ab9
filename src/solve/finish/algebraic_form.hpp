// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The exact coordinates of an isolated critical point.
#include <pomgeo/exact/number_field.hpp>

#include "solve/finish/critical_point.hpp"

namespace pomgeo::solver {

/// A point and its level, in one number field.
struct FieldPoint {
  std::vector<FieldElement> point;
  FieldElement level;
};

/// What `algebraic_form` returns, by resultants, for one or two free variables. Nothing in the rare
/// case that the first variable does not determine the second.
[[nodiscard]] std::optional<std::vector<Real>> by_elimination(const FaceSystem& system,
                                                              const CriticalPoint& critical,
                                                              const Deadline& deadline);

/// For any number, guessed by lattice reduction and then proved. It runs until it succeeds.
[[nodiscard]] FieldPoint by_lattice(const FaceSystem& system, CriticalPoint critical,
                                    const Deadline& deadline);

/// The point with its level, if it is proved to be the critical point: it lies in the isolating
/// box, and the gradient vanishes there exactly.
[[nodiscard]] std::optional<FieldPoint> proved(const FaceSystem& system,
                                               const CriticalPoint& critical,
                                               std::vector<FieldElement> point,
                                               const Deadline& deadline);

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
