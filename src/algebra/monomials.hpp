// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Polynomials as lists of exponent vectors, and the changes of variables that are monomials.
#include <pomgeo/exact/rational.hpp>

#include <optional>

namespace pomgeo::algebra {

using Exponents = std::vector<long>;

struct Monomial {
  Exponents exponents;
  Integer coefficient;
};
/// Their sum. All have as many exponents as there are variables.
using Monomials = std::vector<Monomial>;

/// The change of variables y_j = the product over i of x_i^rays[i][j].
using Rays = std::vector<Exponents>;

[[nodiscard]] long inner_product(const Exponents& left, const Exponents& right);

/// In the variables x. Exponents may become negative, and like terms are not collected.
[[nodiscard]] Monomials substituted(Monomials polynomial, const Rays& rays);

/// The greatest monomial that divides a polynomial that is not zero.
[[nodiscard]] Exponents common_monomial(const Monomials& polynomial);
[[nodiscard]] Monomials divided(Monomials polynomial, const Exponents& monomial);

/// The terms of least weight. Where y_j = c_j eps^weights[j], they lead as eps falls to 0.
[[nodiscard]] Monomials initial_form(Monomials polynomial, const Exponents& weights);

/// Invertible changes of variables under which the images of (0, 1]^n cover the positive orthant,
/// and each polynomial is a monomial times one with a constant term. Nothing if over `most`.
[[nodiscard]] std::optional<std::vector<Rays>> monomial_charts(
    const std::vector<Monomials>& polynomials, std::size_t variables, std::size_t most);

/// For exponents that are not negative.
template <class T>
[[nodiscard]] T value_at(const Monomials& polynomial, const std::vector<T>& point, const T& one) {
  std::vector<std::vector<T>> powers(point.size(), std::vector<T>{one});
  T total = one * Rational(0);
  for (const auto& [exponents, coefficient] : polynomial) {
    T term = one * Rational(coefficient);
    for (std::size_t i = 0; i < point.size(); ++i) {
      while (std::ssize(powers[i]) <= exponents[i])
        powers[i].push_back(powers[i].back() * point[i]);
      if (exponents[i] > 0) term = term * powers[i][exponents[i]];
    }
    total = total + term;
  }
  return total;
}

}  // namespace pomgeo::algebra
