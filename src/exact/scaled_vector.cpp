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

Vector reduced(const ScaledVector& numbers, const Deadline& deadline) {
  // Whatever cancels anywhere divides `shared`, which is usually short, and a modular product
  // costs a fraction of a greatest common divisor of long numbers.
  const Integer& denominator = numbers.denominator;
  Integer shared = 0;
  if (mpz_size(denominator.get_mpz_t()) > 2) {
    shared = 1;
    for (const Integer& x : numbers.numerators) {
      deadline.check();
      if (x != 0 && shared != 0) shared = shared * x % denominator;
    }
  }
  shared = gcd(shared, denominator);

  Vector result(numbers.numerators.size());
  Integer common;
  for (std::size_t i = 0; i < result.size(); ++i) {
    const Integer& x = numbers.numerators[i];
    if (x == 0) continue;
    if (i % 16 == 15) deadline.check();
    common = gcd(x, shared);
    mpz_divexact(result[i].get_num_mpz_t(), x.get_mpz_t(), common.get_mpz_t());
    mpz_divexact(result[i].get_den_mpz_t(), denominator.get_mpz_t(), common.get_mpz_t());
  }
  return result;
}

Rational dot_numerators(const SparseRow& left, const ScaledVector& right) {
  Integer denominator = 1;
  for (const SparseEntry& item : left)
    if (mpz_divisible_p(denominator.get_mpz_t(), item.value.get_den_mpz_t()) == 0)
      denominator = lcm(denominator, item.value.get_den());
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
