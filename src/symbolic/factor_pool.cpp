// SPDX-License-Identifier: GPL-3.0-or-later
#include "symbolic/factor_pool.hpp"

#include <algorithm>

namespace pomgeo::symbolic {

RationalFunction FactorPool::add(Quotient quotient, const Rational& scale) {
  if (quotient.numerator.is_zero()) return {};
  RationalFunction result{
      scale * ratio(quotient.numerator.remove_content(), quotient.denominator.remove_content()),
      powers_of(quotient.numerator)};
  for (const auto& [base, exponent] : powers_of(quotient.denominator))
    result.powers.push_back({base, -exponent});
  return result;
}

// The lowest terms of the factors multiply to that of the product, so no sign is left over.
std::vector<Power> FactorPool::powers_of(const Mpoly& primitive) {
  // A longer polynomial is unreadable in any form, and factoring it can take long.
  constexpr std::size_t most_terms_factored = 120;
  if (primitive.is_constant()) return {};
  if (primitive.size() > most_terms_factored) return {{index_of(primitive), 1}};
  for (const auto& [polynomial, powers] : factored_)
    if (polynomial == primitive) return powers;
  std::vector<Power> powers;
  for (auto& [factor, exponent] : primitive.factors()) {
    factor.remove_content();
    powers.push_back({index_of(std::move(factor)), exponent});
  }
  return factored_.emplace_back(primitive, std::move(powers)).second;
}

std::size_t FactorPool::index_of(Mpoly factor) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(factors_, factor) - factors_.begin());
  if (index == factors_.size()) factors_.push_back(std::move(factor));
  return index;
}

std::vector<Polynomial> FactorPool::plain() const {
  if (!factors_.empty()) factors_.front().ring().check(5 * total_size(factors_));
  std::vector<Polynomial> result;
  result.reserve(factors_.size());
  for (const Mpoly& factor : factors_) result.push_back(factor.terms());
  return result;
}

}  // namespace pomgeo::symbolic
