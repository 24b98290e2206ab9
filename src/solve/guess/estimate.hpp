// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <compare>
#include <limits>

namespace pomgeo::solver {

/// A level that nothing proves. It converts to no bound and no rational, so it can only steer.
struct Estimate {
  double about = -std::numeric_limits<double>::infinity();

  auto operator<=>(const Estimate&) const = default;
};

}  // namespace pomgeo::solver
