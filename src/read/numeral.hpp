// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/rational.hpp>

#include <optional>
#include <string_view>

namespace pomgeo::read {

/// The parts of a written number. Splitting one needs no big arithmetic.
struct Numeral {
  bool negative = false;
  std::string_view whole;
  std::string_view decimals;
  /// Empty unless it is a fraction.
  std::string_view denominator;
  /// Cut off just past the limit.
  long exponent = 0;

  /// Nothing if the text does not have the form of a number.
  [[nodiscard]] static std::optional<Numeral> scan(std::string_view text);
  /// @throws InputError unless the text is a number within the limits.
  [[nodiscard]] static Numeral parse(std::string_view text);

  [[nodiscard]] Rational value() const;
  [[nodiscard]] bool is_fraction() const { return !denominator.empty(); }
  [[nodiscard]] bool is_zero() const { return significant_digits() == 0; }
  [[nodiscard]] std::size_t significant_digits() const;
  /// The last written digit stands for 10^-places.
  [[nodiscard]] long places() const { return static_cast<long>(decimals.size()) - exponent; }
  /// How many entries it counts as under limits::entries.
  [[nodiscard]] std::size_t weight() const;
};

/// 1 or -1 for a spelling of infinity, such as Infinity or -inf, and 0 for any other text.
[[nodiscard]] int infinity_sign(std::string_view text);

/// The value of a string of digits, cut off at SIZE_MAX, or nothing for any other text.
[[nodiscard]] std::optional<std::size_t> whole_number(std::string_view text);

}  // namespace pomgeo::read
