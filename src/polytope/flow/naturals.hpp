// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The arithmetic of a vertex on natural numbers, in one machine word, in two, or in GMP. A word's
// results must be known to fit; only the products in between may be twice as long.
#include <pomgeo/exact/rational.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>

namespace pomgeo::naturals {

static_assert(GMP_NUMB_BITS == 64 && sizeof(unsigned long) == 8);

using Single = std::uint64_t;
using Double = unsigned __int128;

template <class T>
concept Word = std::same_as<T, Single> || std::same_as<T, Double>;

template <Word T>
struct Wide {
  T low;
  T high;
};

inline Wide<Single> wide_product(Single a, Single b) {
  const Double product = Double{a} * b;
  return {static_cast<Single>(product), static_cast<Single>(product >> 64U)};
}

inline Wide<Double> wide_product(Double a, Double b) {
  const auto low = [](Double x) { return Double{static_cast<Single>(x)}; };
  const Double bottom = low(a) * low(b);
  const Double left = (a >> 64U) * low(b) + (bottom >> 64U);
  const Double right = low(a) * (b >> 64U) + low(left);
  return {right << 64U | low(bottom), (a >> 64U) * (b >> 64U) + (left >> 64U) + (right >> 64U)};
}

inline int trailing_zeros(Single x) { return std::countr_zero(x); }
inline int trailing_zeros(Double x) {
  const auto low = static_cast<Single>(x);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<Single>(x >> 64U));
}

/// A positive word as odd * 2^shift, with the inverse of the odd part modulo the word size.
template <class T>
struct Divisor {
  T odd = 1;
  T inverse = 1;
  int shift = 0;

  void set(T value) {
    shift = trailing_zeros(value);
    odd = value >> shift;
    // Right to 5 bits, and each Newton step doubles that.
    const auto low = static_cast<Single>(odd);
    Single guess = (3 * low) ^ 2U;
    for (int step = 0; step < 4; ++step) guess *= 2 - low * guess;
    inverse = guess;
    if constexpr (std::same_as<T, Double>) inverse *= 2 - odd * inverse;
  }
};

template <>
struct Divisor<Integer> {
  Integer value = 1;

  void set(const Integer& x) { value = x; }
};

/// result = (a b + c d) / divisor, which must be exact.
template <Word T>
void combine(T& result, T a, T b, T c, T d, const Divisor<T>& divisor) {
  const Wide<T> first = wide_product(a, b);
  const Wide<T> second = wide_product(c, d);
  const T low = first.low + second.low;
  const T high = first.high + second.high + (low < first.low ? 1 : 0);
  constexpr int top = 8 * sizeof(T) - 1;
  result = (low >> divisor.shift | (high << 1U) << (top - divisor.shift)) * divisor.inverse;
}

inline void combine(Integer& result, const Integer& a, const Integer& b, const Integer& c,
                    const Integer& d, const Divisor<Integer>& divisor) {
  mpz_mul(result.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
  mpz_addmul(result.get_mpz_t(), c.get_mpz_t(), d.get_mpz_t());
  mpz_divexact(result.get_mpz_t(), result.get_mpz_t(), divisor.value.get_mpz_t());
}

template <Word T>
void add_product(T& sum, T a, T b) {
  sum += a * b;
}
inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

inline void assign(Integer& target, const Integer& x) { target = x; }
inline void assign(Integer& target, Single x) { target = x; }
inline void assign(Integer& target, Double x) {
  mp_limb_t* limbs = mpz_limbs_write(target.get_mpz_t(), 2);
  limbs[0] = static_cast<Single>(x);
  limbs[1] = static_cast<Single>(x >> 64U);
  mpz_limbs_finish(target.get_mpz_t(), 2);
}
/// Keeps the lowest bits.
template <Word T>
void assign(T& target, const Integer& x) {
  target = static_cast<T>(Double{mpz_getlimbn(x.get_mpz_t(), 1)} << 64U |
                          mpz_getlimbn(x.get_mpz_t(), 0));
}

inline Single gcd_with_odd(Single x, Single odd) { return x == 0 ? odd : mpn_gcd_1(&x, 1, odd); }

inline Double gcd_with_odd(Double x, Double odd) {
  if (x == 0) return odd;
  const auto limbs = [](Double y) {
    return std::array{static_cast<Single>(y), static_cast<Single>(y >> 64U)};
  };
  auto larger = limbs(std::max(x, odd));
  auto lesser = limbs(std::min(x, odd));
  if (lesser[1] == 0) return mpn_gcd_1(larger.data(), larger[1] == 0 ? 1 : 2, lesser[0]);
  std::array<Single, 2> common{};
  const mp_size_t size = mpn_gcd(common.data(), larger.data(), 2, lesser.data(), 2);
  return size == 1 ? common[0] : Double{common[1]} << 64U | common[0];
}

/// fractions[i] = parts[i] / total in lowest terms, for positive parts no larger than the total.
/// Whatever a part shares with the total divides gcd(product of the parts, total), which is
/// usually small. So one long gcd serves all.
template <Word T>
void reduce_all(std::span<const T> parts, T total, Rational* fractions) {
  Divisor<T> modulus;
  modulus.set(total);
  T product = 1;
  for (const T part : parts) {
    // Montgomery's product, whose extra factor is a unit.
    const Wide<T> wide = wide_product(product, part);
    const T excess = wide_product(static_cast<T>(wide.low * modulus.inverse), modulus.odd).high;
    product = wide.high - excess + (wide.high < excess ? modulus.odd : 0);
  }
  const T shared = gcd_with_odd(product, modulus.odd);
  for (const T part : parts) {
    const int shift = std::min(trailing_zeros(part), modulus.shift);
    const T factor = shared == 1 ? 1 : gcd_with_odd(part, shared);
    assign(fractions->get_num(), factor == 1 ? part >> shift : (part >> shift) / factor);
    assign(fractions->get_den(), factor == 1 ? total >> shift : (total >> shift) / factor);
    ++fractions;
  }
}

inline void reduce_all(std::span<const Integer> parts, const Integer& total, Rational* fractions) {
  thread_local Integer shared;
  thread_local Integer factor;
  shared = 1;
  for (const Integer& part : parts) {
    mpz_mul(factor.get_mpz_t(), shared.get_mpz_t(), part.get_mpz_t());
    mpz_tdiv_r(shared.get_mpz_t(), factor.get_mpz_t(), total.get_mpz_t());
  }
  shared = gcd(shared, total);
  for (const Integer& part : parts) {
    factor = gcd(part, shared);
    mpz_divexact(fractions->get_num_mpz_t(), part.get_mpz_t(), factor.get_mpz_t());
    mpz_divexact(fractions->get_den_mpz_t(), total.get_mpz_t(), factor.get_mpz_t());
    ++fractions;
  }
}

}  // namespace pomgeo::naturals
