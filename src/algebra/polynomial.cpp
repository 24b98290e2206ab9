// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/algebra/polynomial.hpp>

namespace pomgeo {

Rational value_of(const Term& term, const Vector& bases) {
  Rational product = term.coefficient;
  for (const auto& [base, exponent] : term.powers) product *= power(bases[base], exponent);
  return product;
}

Rational value_of(const Polynomial& polynomial, const Vector& point) {
  Rational total;
  for (const Term& term : polynomial) total += value_of(term, point);
  return total;
}

}  // namespace pomgeo
