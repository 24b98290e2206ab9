// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/rational.hpp>

#include <cstdlib>

#include "exact/running_sum.hpp"

namespace pomgeo {

Indices first_indices(std::size_t count) {
  Indices indices(count);
  for (std::size_t i = 0; i < count; ++i) indices[i] = i;
  return indices;
}

Rational ratio(const Integer& numerator, const Integer& denominator) {
  Rational result(numerator, denominator);
  result.canonicalize();
  return result;
}

Rational power(const Rational& base, long exponent) {
  Rational result;
  const auto size = static_cast<unsigned long>(std::labs(exponent));
  mpz_pow_ui(result.get_num_mpz_t(), base.get_num_mpz_t(), size);
  mpz_pow_ui(result.get_den_mpz_t(), base.get_den_mpz_t(), size);
  if (exponent < 0) result = 1 / result;
  return result;
}

Integer round_down(const Rational& x) {
  Integer result;
  mpz_fdiv_q(result.get_mpz_t(), x.get_num_mpz_t(), x.get_den_mpz_t());
  return result;
}

Integer round_up(const Rational& x) { return -round_down(-x); }

Rational simplest_between(const Rational& lower, const Rational& upper) {
  if (lower <= 0 && upper >= 0) return 0;
  if (upper < 0) return -simplest_between(-upper, -lower);
  // Expand both ends as continued fractions until an integer separates them. Working on their
  // numerators and denominators in place avoids a gcd and an allocation in each step.
  Integer low_top = lower.get_num();
  Integer low_bottom = lower.get_den();
  Integer high_top = upper.get_num();
  Integer high_bottom = upper.get_den();
  Rational current;
  Rational previous;
  current.get_num() = 1;
  current.get_den() = 0;
  Integer term;
  while (true) {
    mpz_fdiv_qr(term.get_mpz_t(), low_top.get_mpz_t(), low_top.get_mpz_t(), low_bottom.get_mpz_t());
    mpz_submul(high_top.get_mpz_t(), term.get_mpz_t(), high_bottom.get_mpz_t());
    const bool last = low_top == 0 || high_top >= high_bottom;
    if (last && low_top != 0) ++term;
    mpz_addmul(previous.get_num_mpz_t(), term.get_mpz_t(), current.get_num_mpz_t());
    mpz_addmul(previous.get_den_mpz_t(), term.get_mpz_t(), current.get_den_mpz_t());
    // A convergent is in lowest terms.
    if (last) return previous;
    current.swap(previous);
    low_top.swap(high_bottom);
    low_bottom.swap(high_top);
  }
}

long decimal_exponent(const Rational& x) {
  // Each length may be one too large, so this starts at or above the answer.
  long exponent = static_cast<long>(mpz_sizeinbase(x.get_num_mpz_t(), 10)) -
                  static_cast<long>(mpz_sizeinbase(x.get_den_mpz_t(), 10)) + 1;
  while (power(10, exponent) > abs(x)) --exponent;
  return exponent;
}

std::string decimal(const Rational& x, std::size_t digits) {
  if (x == 0) return "0";
  long exponent = decimal_exponent(x);
  const Rational scaled = abs(x) * power(10, static_cast<long>(digits) - 1 - exponent);
  std::string text = round_down(scaled + Rational(1, 2)).get_str();
  if (text.size() > digits) {
    text.pop_back();
    ++exponent;
  }
  if (scaled.get_den() == 1) text.erase(text.find_last_not_of('0') + 1);

  const std::string sign = x < 0 ? "-" : "";
  if (exponent < -5 || exponent >= static_cast<long>(digits)) {
    if (text.size() > 1) text.insert(1, ".");
    return sign + text + "e" + std::to_string(exponent);
  }
  if (exponent < 0) return sign + "0." + std::string(-exponent - 1, '0') + text;
  const auto whole = static_cast<std::size_t>(exponent + 1);
  if (text.size() > whole) return sign + text.insert(whole, ".");
  return sign + text + std::string(whole - text.size(), '0');
}

Rational sum(const Vector& terms) {
  RunningSum running;
  for (const Rational& term : terms) running.add(term);
  return std::move(running).total();
}

Rational dot(const Vector& left, const Vector& right) {
  Rational total;
  for (std::size_t i = 0; i < left.size(); ++i)
    if (left[i] != 0 && right[i] != 0) total += left[i] * right[i];
  return total;
}

Integer common_denominator(const Vector& numbers) {
  Integer result = 1;
  for (const Rational& number : numbers)
    if (mpz_divisible_p(result.get_mpz_t(), number.get_den_mpz_t()) == 0)
      result = lcm(result, number.get_den());
  return result;
}

}  // namespace pomgeo
