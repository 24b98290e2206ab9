// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Sums and products of named things, in text and in LaTeX.
#include <pomgeo/algebra/polynomial.hpp>
#include <pomgeo/exact/datum.hpp>

namespace pomgeo {

using Symbols = std::vector<Expression>;

/// The LaTeX is left empty unless `with_latex`.
[[nodiscard]] Expression sum_expression(const Polynomial& polynomial, const Symbols& variables,
                                        bool with_latex = true);

/// A factor of a product, which needs brackets there if it is a sum.
struct Multiplicand {
  Expression expression;
  bool is_sum = false;
};

/// A term's numerator or denominator, its coefficient's included.
[[nodiscard]] Multiplicand product_expression(const Term& term,
                                              const std::vector<Multiplicand>& bases,
                                              bool denominator);

/// A short quotient is a fraction in LaTeX. A long one has a slash, so that lines can break in it.
[[nodiscard]] Expression quotient_expression(const Term& term,
                                             const std::vector<Multiplicand>& bases);

}  // namespace pomgeo
