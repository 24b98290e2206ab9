// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <optional>

#include "solve/ascent.hpp"

namespace pomgeo::solver {

/// The best rational policy found so far.
class Incumbent {
 public:
  Incumbent(const Pomdp& model, const Scale& scale, Policy first);

  /// Rounds a guess to simple fractions, and keeps it if it seems better.
  void offer(const Guess& guess, const Deadline& deadline);
  void offer(const Policy& policy, const Rational& level);

  [[nodiscard]] const Policy& policy() const { return policy_; }
  /// Its level, about. It steers the search, and proves nothing.
  [[nodiscard]] double estimate() const { return estimate_; }
  /// @throws Stopped at the deadline, unless the level is known already.
  const Rational& level(const Deadline& deadline);
  /// The level, or a proved enclosure if the deadline leaves no time for it.
  [[nodiscard]] Real level_or_enclosure(const Deadline& deadline);

 private:
  const Pomdp& model_;
  const Scale& scale_;
  Policy policy_;
  double estimate_ = -1;
  std::optional<Rational> level_;
};

/// Simple fractions that sum to 1 in each block, within a relative `tolerance` of the point.
[[nodiscard]] Vector simple_point(const Problem& problem, Vector point, const Rational& tolerance);

}  // namespace pomgeo::solver
