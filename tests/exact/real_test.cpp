// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/real.hpp>

#include <doctest/doctest.h>

#include "support/random.hpp"

namespace pomgeo {

TEST_CASE("decimals are correctly rounded") {
  CHECK(decimal(Rational(2, 3), 5) == "0.66667");
  CHECK(decimal(Rational(-20), 20) == "-20");
  CHECK(decimal(Rational(9, 8), 20) == "1.125");
  CHECK(decimal(Rational(99999, 100000), 3) == "1.00");
  CHECK(decimal(power(10, -30) / 3, 3) == "3.33e-31");
  CHECK(decimal(power(10, 30), 20) == "1e30");
}

TEST_CASE("no fraction in an interval has a smaller denominator than the simplest") {
  for (const auto seed : test::seeds(200)) {
    test::Random random{seed};
    const Rational lower = random.number() / 7;
    const Rational upper = lower + ratio(1, random.between(1, 300));
    const Rational simplest = simplest_between(lower, upper);
    REQUIRE((lower <= simplest && simplest <= upper));
    for (Integer q = 1; q < simplest.get_den(); ++q) REQUIRE(round_up(lower * q) > upper * q);
  }
}

TEST_CASE("a quadratic number has its digits and its radical") {
  const Real x = real_roots({1, -8, 8}).front();
  CHECK(x.decimal(20) == "0.14644660940672623780");
  const Radical radical = *x.radical();
  CHECK(radical.whole == 2);
  CHECK(radical.factor == -1);
  CHECK(radical.radicand == 2);
  CHECK(radical.denominator == 4);
  CHECK(compare(x.affine(-4, 2), real_roots({-2, 0, 1}).back()) == 0);

  const Real fine = x.affine(-4, 2).refined(2000);
  CHECK(fine.lower() * fine.lower() < 2);
  CHECK(fine.upper() * fine.upper() > 2);
  CHECK(fine.upper() - fine.lower() < power(10, -2000));
}

TEST_CASE("roots are distinct, ordered and compared exactly") {
  // (x - 1)^2 (x^2 - 2)
  const auto roots = real_roots({-2, 4, -1, -2, 1});
  REQUIRE(roots.size() == 3);
  CHECK(roots[1].lower() == 1);
  CHECK(compare(roots[0], roots[2]) == -1);
  CHECK(compare(roots[2], roots[2].affine(1, power(10, -80))) == -1);
  CHECK(!compare(roots[2], Real::enclosure(1, 2)).has_value());
}

}  // namespace pomgeo
