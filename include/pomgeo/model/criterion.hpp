// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/rational.hpp>

namespace pomgeo {

/// How the rewards along a path make one number.
class Criterion {
 public:
  enum class Kind { average, discounted };

  /// The long-run average.
  Criterion() = default;

  /// As files and options write it, with 1 for the average. @throws InputError outside [0, 1].
  [[nodiscard]] static Criterion from_discount(const Rational& discount);

  [[nodiscard]] bool is_discounted() const { return kind_ == Kind::discounted; }
  [[nodiscard]] const char* name() const { return is_discounted() ? "discounted" : "average"; }
  /// What a reward is worth one step earlier: 1 unless there is a discount.
  [[nodiscard]] const Rational& discount() const { return discount_; }
  /// The value of earning 1 at every step.
  [[nodiscard]] Rational horizon() const {
    return is_discounted() ? 1 / (1 - discount_) : Rational(1);
  }

  bool operator==(const Criterion&) const = default;

 private:
  Kind kind_ = Kind::average;
  Rational discount_ = 1;
};

}  // namespace pomgeo
