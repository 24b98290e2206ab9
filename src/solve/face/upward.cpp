// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/face/upward.hpp"

#include <stdexcept>

namespace pomgeo::solver {
namespace {

// Each result lies strictly between two doubles, and is nearer to the one on the wrong side.
// The last is a product rounded down, which a compiler that assumes symmetry turns into x * y.
template <class T>
T wrong_results(const T& x, const T& y, const T& tiny) {
  const auto unless_above = [](const T& left, const T& right) {
    return if_above(left, right, T(0), T(1));
  };
  return unless_above(x + tiny, x) + unless_above(tiny - x, -x) +
         unless_above(x * x, T(1 + 0x1p-51)) + unless_above(T(1) / x, y) +
         unless_above(tiny * tiny, T(0)) + unless_above(T(1), -(-x * y));
}

}  // namespace

Rounding::Rounding(int direction) {
  std::fegetenv(&before_);
  std::fesetenv(FE_DFL_ENV);
  std::fesetround(direction);
}

Rounding::~Rounding() { std::fesetenv(&before_); }

POMGEO_HOT bool rounds_upward() {
  const volatile double x = 1 + 0x1p-52;
  const volatile double y = 1 - 0x1p-52;
  const volatile double tiny = 0x1p-600;
  const Lanes wrong = wrong_results<Lanes>(x, y, tiny) + wrong_results<double>(+x, +y, +tiny);
  return wrong[0] + wrong[1] + wrong[2] + wrong[3] == 0;
}

void require_upward_rounding() {
  const Rounding upward(FE_UPWARD);
  if (!rounds_upward())
    throw std::runtime_error(
        "this build or machine does not round floating point upward, so solve can prove nothing");
}

}  // namespace pomgeo::solver
