// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <gmpxx.h>

#include <cstddef>
#include <string>
#include <vector>

namespace pomgeo {

using Integer = mpz_class;
using Rational = mpq_class;
using Vector = std::vector<Rational>;
using Indices = std::vector<std::size_t>;

/// 0, 1, ..., count - 1.
[[nodiscard]] Indices first_indices(std::size_t count);

template <class Item>
[[nodiscard]] std::vector<Item> entries_at(const std::vector<Item>& items, const Indices& places) {
  std::vector<Item> picked;
  picked.reserve(places.size());
  for (const std::size_t place : places) picked.push_back(items[place]);
  return picked;
}

/// numerator / denominator in lowest terms, which Rational's own constructor does not give.
[[nodiscard]] Rational ratio(const Integer& numerator, const Integer& denominator);

/// base^exponent. The base must not be zero if the exponent is negative.
[[nodiscard]] Rational power(const Rational& base, long exponent);

[[nodiscard]] Integer round_down(const Rational& x);
[[nodiscard]] Integer round_up(const Rational& x);

/// The fraction with the least denominator in [lower, upper], and of those the nearest to zero.
[[nodiscard]] Rational simplest_between(const Rational& lower, const Rational& upper);

/// floor(log10 |x|) for x != 0.
[[nodiscard]] long decimal_exponent(const Rational& x);

/// x rounded to `digits` significant digits. Trailing zeros are dropped only if the result is x.
[[nodiscard]] std::string decimal(const Rational& x, std::size_t digits);

[[nodiscard]] Rational sum(const Vector& terms);
[[nodiscard]] Rational dot(const Vector& left, const Vector& right);

/// The least common denominator.
[[nodiscard]] Integer common_denominator(const Vector& numbers);

}  // namespace pomgeo
