// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/mpoly.hpp"

#include <pomgeo/base/error.hpp>

#include <doctest/doctest.h>

#include <algorithm>

#include "support/random.hpp"

namespace pomgeo::algebra {
namespace {

std::vector<Integer> random_integers(test::Random& random, std::size_t count) {
  std::vector<Integer> numbers(count);
  for (Integer& number : numbers)
    if (!random.one_in(3)) number = random.number().get_num() << (random.one_in(9) ? 80U : 0U);
  numbers.back() = 1 + random.below(5);
  return numbers;
}

Mpoly random_mpoly(test::Random& random, const Ring& ring) {
  return Mpoly::dense(ring, random_integers(random, 12), {2, 3, 2});
}

Rational evaluated(const Mpoly& polynomial, const Vector& point) {
  return value_of(polynomial.terms(), point);
}

}  // namespace

TEST_CASE("dense forms, terms and derivatives agree with sums of monomials") {
  const Ring ring(2, {});
  for (const auto seed : test::seeds(50)) {
    CAPTURE(seed);
    test::Random random{seed};
    const std::vector<Integer> coefficients = random_integers(random, 12);
    const Mpoly f = Mpoly::dense(ring, coefficients, {3, 4});
    const Bivariate by_x = f.by_powers_of(0);
    const Bivariate by_y = f.by_powers_of(1);
    const Vector point{random.number(), random.number()};
    Vector expected(3);
    for (long i = 0; i < 3; ++i) {
      for (long j = 0; j < 4; ++j) {
        const Integer& c = coefficients[4 * i + j];
        expected[0] += c * power(point[0], i) * power(point[1], j);
        if (i > 0) expected[1] += c * i * power(point[0], i - 1) * power(point[1], j);
        if (j > 0) expected[2] += c * j * power(point[0], i) * power(point[1], j - 1);
        flint::Fmpz found;
        fmpz_poly_get_coeff_fmpz(found, by_x.at(i), j);
        REQUIRE(flint::to_integer(found) == c);
        fmpz_poly_get_coeff_fmpz(found, by_y.at(j), i);
        REQUIRE(flint::to_integer(found) == c);
      }
    }
    REQUIRE(evaluated(f, point) == expected[0]);
    REQUIRE(evaluated(f.derivative(0), point) == expected[1]);
    REQUIRE(evaluated(f.derivative(1), point) == expected[2]);
  }
}

TEST_CASE("arithmetic on polynomials and quotients commutes with evaluation") {
  const Ring ring(3, {});
  for (const auto seed : test::seeds(50)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Mpoly f = random_mpoly(random, ring);
    const Mpoly g = random_mpoly(random, ring);
    const Mpoly h = random_mpoly(random, ring);
    const Vector point{random.number(), random.number(), random.number()};
    const Rational a = evaluated(f, point);
    const Rational b = evaluated(g, point);
    const Rational c = evaluated(h, point);
    REQUIRE(evaluated(f * g - h + f, point) == a * b - c + a);
    REQUIRE(f * g / g == f);
    if (b * c == 0) continue;
    const Rational scale = random.number();
    const auto [top, bottom] = (Quotient{f, g * h} + Quotient{g, h} * scale) * Quotient{h, g};
    REQUIRE(evaluated(top, point) / evaluated(bottom, point) == (a / b + b * scale) / b);
    REQUIRE(top.gcd_with(bottom) == Mpoly(ring, 1));
  }
}

TEST_CASE("factors and common divisors are those that were multiplied") {
  const Ring ring(2, {});
  const Mpoly x = Mpoly::variable(ring, 0);
  const Mpoly y = Mpoly::variable(ring, 1);
  const Mpoly circle = x * x + y * y + Mpoly(ring, 1);
  Mpoly product = circle * circle * (x + y) * Mpoly(ring, -6);
  CHECK(product.gcd_with(circle * (x - y)) == circle);
  CHECK(product.remove_content() == -6);
  auto factors = product.factors();
  std::ranges::sort(factors, {}, &std::pair<Mpoly, long>::second);
  CHECK(factors == std::vector<std::pair<Mpoly, long>>{{x + y, 1}, {circle, 2}});
  CHECK_THROWS_AS((void)(circle / x), std::logic_error);
}

TEST_CASE("resultants give the discriminant, and the product of values at the roots") {
  const Ring ring(3, {});
  const Mpoly x = Mpoly::variable(ring, 0);
  const Mpoly p = Mpoly::variable(ring, 1);
  const Mpoly q = Mpoly::variable(ring, 2);
  const Mpoly cubic = x * x * x + p * x + q;
  CHECK(cubic.resultant_with(cubic.derivative(0), 0) ==
        Mpoly(ring, 4) * p * p * p + Mpoly(ring, 27) * q * q);
  for (const auto seed : test::seeds(20)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Mpoly f = random_mpoly(random, ring);
    const Rational a = random.number();
    const Rational b = random.number();
    REQUIRE(evaluated(((p - x) * (p - q)).resultant_with(f, 1), {a, 0, b}) ==
            evaluated(f, {a, a, b}) * evaluated(f, {a, b, b}));
  }
}

TEST_CASE("a ring stops at its deadline and at its limit on size") {
  const Ring late(1, Deadline(-1));
  const Mpoly x = Mpoly::variable(late, 0);
  CHECK_THROWS_AS((void)(x * x), Stopped);
  CHECK_THROWS_AS((void)x.gcd_with(x), Stopped);
  CHECK_THROWS_AS((void)x.resultant_with(x, 0), Stopped);
  const Ring ring(1, {}, "too long");
  const Mpoly lengthy = Mpoly::dense(ring, std::vector<Integer>(40'000, 1), {40'000});
  CHECK_THROWS_WITH_AS((void)(lengthy * lengthy), "too long", Stopped);
}

}  // namespace pomgeo::algebra
