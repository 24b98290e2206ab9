// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/rational.hpp>

namespace pomgeo {

/// base^exponent, where the base is an index: of a variable, or of a polynomial in a list.
struct Power {
  std::size_t base = 0;
  long exponent = 1;

  bool operator==(const Power&) const = default;
};

/// A coefficient times a product of powers of distinct bases.
struct Term {
  Rational coefficient;
  std::vector<Power> powers;

  bool operator==(const Term&) const = default;
};

/// A sum of terms in numbered variables, in the order in which they are best read.
using Polynomial = std::vector<Term>;

/// No base with a negative exponent may be zero.
[[nodiscard]] Rational value_of(const Term& term, const Vector& bases);
[[nodiscard]] Rational value_of(const Polynomial& polynomial, const Vector& point);

}  // namespace pomgeo
