// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/matrix.hpp>

namespace pomgeo {

enum class Relation { at_most, equal, at_least };

/// coefficients . x `relation` bound.
struct LinearConstraint {
  Vector coefficients;
  Relation relation = Relation::equal;
  Rational bound;
};

/// Maximise c . x subject to the constraints (A x against b), with x >= 0 unless free.
struct LinearProgram {
  /// c, with one entry for each variable. All zeros asks only for feasibility.
  Vector objective;
  std::vector<LinearConstraint> constraints;
  /// The variables that may be negative.
  Indices free_variables{};
};

/// An answer with its proof.
struct LinearSolution {
  enum class Status { optimal, infeasible, unbounded };

  Status status = Status::optimal;
  /// If optimal: c . point.
  Rational value;
  /// A feasible point, unless there is none. If optimal, a basic one.
  Vector point;
  /// y, one for each constraint: >= 0 on `at_most` and <= 0 on `at_least`.
  /// If optimal, the duals: y A >= c, with equality on free variables, and y . b = value.
  /// If infeasible, a Farkas witness: the same with c = 0, and y . b < 0.
  Vector multipliers;
  /// If unbounded: a direction that stays feasible, with c . ray > 0.
  Vector ray;
};

/// Exact, by the simplex method in integers with Bland's rule, which cannot cycle.
[[nodiscard]] LinearSolution maximise(const LinearProgram& program);

}  // namespace pomgeo
