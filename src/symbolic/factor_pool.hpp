// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/symbolic/formula.hpp>

#include "algebra/mpoly.hpp"

namespace pomgeo::symbolic {

using algebra::Mpoly, algebra::Mpolys, algebra::Quotient;

/// The distinct factors of many rational functions, which mostly share a denominator.
class FactorPool {
 public:
  /// `scale` times a reduced quotient, as a product of this pool's factors.
  [[nodiscard]] RationalFunction add(Quotient quotient, const Rational& scale = 1);
  [[nodiscard]] std::vector<Polynomial> plain() const;

 private:
  std::vector<Power> powers_of(const Mpoly& primitive);
  std::size_t index_of(Mpoly factor);

  Mpolys factors_;
  std::vector<std::pair<Mpoly, std::vector<Power>>> factored_;
};

}  // namespace pomgeo::symbolic
