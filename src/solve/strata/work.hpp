// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>

namespace pomgeo::solver {

/// Thrown when the strata are too many, too large or too degenerate to finish.
struct OutOfReach {};

/// A budget that is counted and not timed, so that every machine gives the same answer. A unit is
/// about one addition of small integers.
class Work {
 public:
  Work(double units, const Deadline& stop) : deadline(stop), left_(units) {}

  /// @throws OutOfReach, or Stopped at the deadline.
  void spend(double units) {
    deadline.check();
    if ((left_ -= units) < 0) throw OutOfReach();
  }

  const Deadline& deadline;

 private:
  double left_;
};

/// What one term costs in an operation on sparse polynomials, and one call of a library's
/// algorithm.
inline constexpr double work_of_term = 20;
inline constexpr double work_of_call = 3000;

}  // namespace pomgeo::solver
