// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/elimination.hpp"

#include <pomgeo/base/error.hpp>

#include <doctest/doctest.h>

#include "algebra/lattice.hpp"
#include "support/random.hpp"

namespace pomgeo::algebra {
namespace {

Enclosures enclosures_of(const Real& number) {
  return [number](unsigned round) {
    const Real near = number.narrowed(power(2, -(4L << round)));
    return std::pair{near.lower(), near.upper()};
  };
}

Real square_root(long square) { return real_roots({-square, 0, 1}).back(); }

}  // namespace

TEST_CASE("a root is told from a close root of another factor") {
  // (x^2 - 2) (470832 x - 665857), whose positive roots agree to 11 digits.
  const flint::FmpzPoly product = flint::from(IntegerPolynomial{1331714, -941664, -665857, 470832});
  CHECK(root_of(product, enclosures_of(square_root(2))).polynomial() ==
        IntegerPolynomial{-2, 0, 1});
  CHECK(root_of(product, enclosures_of(Real(Rational(665857, 470832)))).is_rational());
  CHECK_THROWS_AS((void)root_of(product, enclosures_of(square_root(3))), std::logic_error);
}

TEST_CASE("elimination finds a planted point, and values there as its number field does") {
  const Ring ring(2, {});
  const Mpoly x = Mpoly::variable(ring, 0);
  const Mpoly y = Mpoly::variable(ring, 1);
  const Real root = real_roots({-7, 3, 0, 5}).front();
  const FieldElement alpha = FieldElement::generator(root);
  for (const auto seed : test::seeds(20)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Integer a = 1 + random.below(9);
    const Integer b = 1 + random.below(9);
    // The point has 5 x^3 + 3 x = 7 and a y = x^2 + b, and the equations mix the two.
    const FieldElement beta = alpha.polynomial({b, 0, 1}) * ratio(1, a);
    const Mpoly cubic = Mpoly::dense(ring, {-7, 3, 0, 5}, {4});
    const Mpoly parabola = Mpoly(ring, a) * y - x * x - Mpoly(ring, b);
    const auto point = common_zero(cubic + parabola * y * y, parabola * (x + y) + cubic * x,
                                   enclosures_of(root), enclosures_of(beta.to_real()));
    REQUIRE(point);
    REQUIRE(compare(point->x, root) == 0);
    REQUIRE(point->y.polynomial() == beta.to_real().polynomial());
    const Real value = ((alpha * beta - alpha.constant(b)) / (beta * beta + alpha)).to_real();
    const Quotient function{x * y - Mpoly(ring, b), y * y + x};
    REQUIRE(root_of(conjugate_product(*point, function), enclosures_of(value)).polynomial() ==
            value.polynomial());
  }
}

TEST_CASE("elimination declines a point that x does not determine, and keeps its deadline") {
  std::atomic<bool> interrupt = false;
  const Ring ring(2, Deadline(Deadline::never, &interrupt));
  const Mpoly first = Mpoly::dense(ring, {-5, 0, 1, 0, 0, 0, 1, 0, 0}, {3, 3});
  const Mpoly second = Mpoly::dense(ring, {1, 0, -1, 0, 0, 0, 1, 0, 0}, {3, 3});
  const auto zero = [&] {
    return common_zero(first, second, enclosures_of(square_root(2)), enclosures_of(square_root(3)));
  };
  CHECK(!zero());
  interrupt = true;
  CHECK_THROWS_AS((void)zero(), Stopped);
}

TEST_CASE("lattice reduction recovers numbers of a field from their digits, and no others") {
  const Real root = real_roots({1, 0, -10, 0, 1}).back();
  const auto digits = [](const Real& x) { return x.narrowed(power(2, -512)).lower(); };
  const auto guess = guess_number(digits(root), 256, {});
  REQUIRE(guess);
  CHECK(compare(*guess, root) == 0);
  CHECK(!guess_in_field({digits(square_root(5))}, root, 256, {}));
  for (const auto seed : test::seeds(10)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Real planted = square_root(6).affine(ratio(1 + random.below(50), 7), random.below(50));
    const auto found = guess_in_field({digits(square_root(2)), digits(planted)}, root, 256, {});
    REQUIRE(found);
    REQUIRE(compare(found->front().to_real(), square_root(2)) == 0);
    REQUIRE(compare(found->back().to_real(), planted) == 0);
  }
}

}  // namespace pomgeo::algebra
