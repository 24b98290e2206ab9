// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/algebra/number_field.hpp>

#include <doctest/doctest.h>

#include "support/random.hpp"

namespace pomgeo {

TEST_CASE("the field of sqrt 2 + sqrt 3 holds sqrt 2 and sqrt 6") {
  const auto x = FieldElement::generator(real_roots({1, 0, -10, 0, 1}).back());
  const FieldElement root_two = (x - x.constant(1) / x) * Rational(1, 2);
  CHECK(root_two.to_real().polynomial() == IntegerPolynomial{-2, 0, 1});
  CHECK(root_two.to_real().decimal(10) == "1.414213562");
  CHECK((root_two * (x - root_two)).to_real().polynomial() == IntegerPolynomial{-6, 0, 1});
  CHECK((root_two * root_two).to_real().lower() == 2);
  CHECK_THROWS_AS((void)(x / (x - x)), std::domain_error);
}

TEST_CASE("minimal polynomials in a field agree with those of affine images") {
  const auto alpha = FieldElement::generator(real_roots({-7, 3, 0, 5, 0, 0, 0, 11}).front());
  for (const auto seed : test::seeds(20)) {
    test::Random random{seed};
    const FieldElement x = alpha.polynomial({random.number(), 1, random.number(), power(3, -40)});
    const FieldElement y = alpha.polynomial({random.number(), random.number(), 1});
    REQUIRE((x / y * y - x).is_zero());
    const Real direct = (x * Rational(3, 7) + x.constant(2)).to_real();
    REQUIRE(direct.polynomial().size() == 8);
    REQUIRE(compare(direct, x.to_real().affine(Rational(3, 7), 2)) == 0);
  }
}

}  // namespace pomgeo
