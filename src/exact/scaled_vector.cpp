// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/scaled_vector.hpp>

namespace pomgeo {

ScaledVector scaled(const Vector& numbers) {
  ScaledVector result{{}, common_denominator(numbers)};
  result.numerators.reserve(numbers.size());
  for (const Rational& x : numbers)
    result.numerators.emplace_back(result.denominator / x.get_den() * x.get_num());
  return result;
}

Vector reduced(const ScaledVector& numbers) {
  Vector result;
  result.reserve(numbers.numerators.size());
  for (const Integer& x : numbers.numerators) result.push_back(ratio(x, numbers.denominator));
  return result;
}

Rational dot_numerators(const SparseRow& left, const ScaledVector& right) {
  Integer denominator = 1;
  for (const SparseEntry& item : left) denominator = lcm(denominator, item.value.get_den());
  Integer total;
  Integer weight;
  for (const auto& [index, value] : left) {
    weight = denominator / value.get_den() * value.get_num();
    mpz_addmul(total.get_mpz_t(), weight.get_mpz_t(), right.numerators[index].get_mpz_t());
  }
  return ratio(total, denominator);
}

Rational dot(const SparseRow& left, const ScaledVector& right) {
  return dot_numerators(left, right) / right.denominator;
}

}  // namespace pomgeo
