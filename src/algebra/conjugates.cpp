// SPDX-License-Identifier: GPL-3.0-or-later
#include <flint/nmod.h>
#include <flint/ulong_extras.h>

#include <bit>

#include "algebra/elimination.hpp"
#include "algebra/multimodular.hpp"

namespace pomgeo::algebra {
namespace {

using flint::ModularPolynomial;

// The integers modulo a prime and the minimal polynomial of x.
class ResidueRing {
 public:
  ResidueRing(const flint::FmpzPoly& minimal, ulong prime)
      : prime_(prime), modulus_(prime), y_(prime) {
    fmpz_poly_get_nmod_poly(modulus_, minimal);
  }

  // The product of T * bottom - top over the roots of the modulus. False if something that must
  // be inverted cannot be.
  bool product(ModularPolynomial& result, const Bivariate& linear, const Bivariate& top,
               const Bivariate& bottom) {
    ModularPolynomial value(prime_);
    ModularPolynomial divisor(prime_);
    reduce(y_, linear[0]);
    reduce(divisor, linear[1]);
    nmod_poly_neg(y_, y_);
    if (!divide(y_, divisor)) return false;
    evaluate(value, top);
    evaluate(divisor, bottom);
    nmod_poly_make_monic(modulus_, modulus_);
    const ulong norm = nmod_poly_resultant(modulus_, divisor);
    if (!divide(value, divisor)) return false;
    characteristic_polynomial(result, value);
    nmod_poly_scalar_mul_nmod(result, result, norm);
    return true;
  }

 private:
  void reduce(ModularPolynomial& result, const flint::FmpzPoly& polynomial) {
    fmpz_poly_get_nmod_poly(result, polynomial);
    nmod_poly_rem(result, result, modulus_);
  }

  bool divide(ModularPolynomial& value, ModularPolynomial& divisor) {
    ModularPolynomial inverse(prime_);
    if (!inverse.invert(divisor, modulus_)) return false;
    nmod_poly_mulmod(value, value, inverse, modulus_);
    return true;
  }

  void evaluate(ModularPolynomial& result, const Bivariate& polynomial) {
    ModularPolynomial term(prime_);
    nmod_poly_zero(result);
    for (std::size_t k = polynomial.size(); k-- > 0;) {
      reduce(term, polynomial[k]);
      nmod_poly_mulmod(result, result, y_, modulus_);
      nmod_poly_add(result, result, term);
    }
  }

  // From the traces of the powers, by Newton's identities.
  void characteristic_polynomial(ModularPolynomial& result, ModularPolynomial& value) {
    const slong degree = nmod_poly_degree(modulus_);
    ModularPolynomial traces_of_x(prime_);
    ModularPolynomial traces(prime_);
    ModularPolynomial next(prime_);
    nmod_poly_power_sums(traces_of_x, modulus_, degree);
    nmod_poly_one(next);
    for (slong k = 0; k <= degree; ++k) {
      ulong trace = 0;
      for (slong i = 0; i < std::min(next->length, traces_of_x->length); ++i)
        trace = nmod_add(trace, nmod_mul(next->coeffs[i], traces_of_x->coeffs[i], next->mod),
                         next->mod);
      nmod_poly_set_coeff_ui(traces, k, trace);
      nmod_poly_mulmod(next, next, value, modulus_);
    }
    nmod_poly_power_sums_to_poly(result, traces);
  }

  ulong prime_;
  ModularPolynomial modulus_;
  ModularPolynomial y_;
};

// The sum of the sizes of the coefficients has no more bits.
std::size_t length_bits(const flint::FmpzPoly& polynomial) {
  return std::labs(fmpz_poly_max_bits(polynomial)) +
         std::bit_width(static_cast<ulong>(polynomial->length));
}

}  // namespace

// Let top and bottom have degrees (a, b), and let l and m be the leading coefficients of the
// minimal polynomials of x and y. Each conjugate of y occurs r times, r being the ratio of their
// degrees. By Gauss's lemma, l^a m^(b r) times the product has integer coefficients. Mahler's
// measure bounds them, so enough primes determine them.
flint::FmpzPoly conjugate_product(const PlanePoint& point, const Quotient& function) {
  const Bivariate top = function.numerator.by_powers_of(1);
  const Bivariate bottom = function.denominator.by_powers_of(1);
  const flint::FmpzPoly of_x = flint::from(point.x.polynomial());
  const flint::FmpzPoly of_y = flint::from(point.y.polynomial());
  const std::size_t degree = point.x.polynomial().size() - 1;
  std::size_t x_power = 0;
  std::size_t term_bits = 0;
  for (const Bivariate* polynomial : {&top, &bottom}) {
    for (const flint::FmpzPoly& coefficient : *polynomial) {
      x_power = std::max<slong>(static_cast<slong>(x_power), fmpz_poly_degree(coefficient));
      term_bits = std::max(term_bits, length_bits(coefficient));
    }
  }
  const std::size_t y_power =
      (std::max(top.size(), bottom.size()) - 1) * degree / (point.y.polynomial().size() - 1);
  const std::size_t bits = x_power * length_bits(of_x) + y_power * length_bits(of_y) +
                           degree * (term_bits + std::bit_width(top.size() + bottom.size())) + 2;

  flint::FmpzPoly result;
  flint::Fmpz modulus;
  fmpz_one(modulus);
  for (ulong prime = ulong{1} << 62U; fmpz_bits(modulus) <= bits;) {
    function.numerator.ring().deadline().check();
    prime = n_nextprime(prime, 1);
    ModularPolynomial image(prime);
    const auto leading = [&](const flint::FmpzPoly& minimal) {
      return fmpz_fdiv_ui(minimal->coeffs + minimal->length - 1, prime);
    };
    if (leading(of_x) == 0 || leading(of_y) == 0 ||
        !ResidueRing(of_x, prime).product(image, point.linear, top, bottom))
      continue;
    nmod_poly_scalar_mul_nmod(image, image, nmod_pow_ui(leading(of_x), x_power, image->mod));
    nmod_poly_scalar_mul_nmod(image, image, nmod_pow_ui(leading(of_y), y_power, image->mod));
    if (fmpz_is_one(modulus) != 0) {
      fmpz_poly_set_nmod_poly(result, image);
    } else {
      fmpz_poly_CRT_ui(result, result, modulus, image, 1);
    }
    fmpz_mul_ui(modulus, modulus, prime);
  }
  return result;
}

}  // namespace pomgeo::algebra
