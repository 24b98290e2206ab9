// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The second part of a proof: a box, what is known about it, and the rules that bound it.
#include "checker/box.hpp"

namespace pomgeo::checker {

/// Everything known holds for each policy of the box whose level is above the claim's bound.
/// The region is closed by showing that there is none.
class Region {
 public:
  Region(const Claim& claim, const Face& face);

  /// Keeps the part below the step's cut, and returns the part above it.
  [[nodiscard]] Region split(Step& step);
  /// Sets the potential that `close` will use.
  void set_potential(Step& step) { potential_ = read_potential(step); }
  /// `sign` is 1 for an upper end, and -1 for a lower one.
  void narrow_occupancy(Step& step, int sign);
  void bound_by_lifting(Step& step);
  void close();

 private:
  struct Potential {
    Rational gain;
    Vector bias;
    /// For each seen observation, and each reachable state behind it.
    Vector baseline;
  };

  [[nodiscard]] Potential read_potential(Step& step) const;
  [[nodiscard]] bool is_empty();
  [[nodiscard]] Rational weighted(std::size_t w, const Rational& x) const;
  [[nodiscard]] Vector corner_values(std::size_t w, std::size_t s, const Rational& reward_weight,
                                     const Vector& next) const;
  [[nodiscard]] Rational bound(const Potential& potential, const Rational& reward_weight,
                               const SparseRow& state_reward) const;

  const Claim* claim_;
  std::vector<bool> reached_;
  Box box_;
  Vector least_occupancy_;
  Vector most_occupancy_;
  Potential potential_;
  Rational most_level_ = 1;
};

}  // namespace pomgeo::checker
