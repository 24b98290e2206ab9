// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Owning handles for Arb's balls, which moved into FLINT in its version 3.
#include "exact/flint.hpp"

#if __FLINT_RELEASE >= 30000
#include <flint/acb.h>
#include <flint/arb.h>
#include <flint/arb_fmpz_poly.h>
#include <flint/arb_mat.h>
#else
#include <acb.h>
#include <arb.h>
#include <arb_fmpz_poly.h>
#include <arb_mat.h>
#endif

namespace pomgeo::flint {

POMGEO_FLINT_HANDLE(Arf, arf_struct, arf);
POMGEO_FLINT_HANDLE(Arb, arb_struct, arb);
POMGEO_FLINT_HANDLE(ArbMat, arb_mat_struct, arb_mat);

/// The ends of a finite ball, exactly.
inline std::pair<Rational, Rational> ends(const arb_struct* ball) {
  Fmpz lower;
  Fmpz upper;
  Fmpz exponent;
  arb_get_interval_fmpz_2exp(lower, upper, exponent, ball);
  const Rational unit = power(2, fmpz_get_si(exponent));
  return {to_integer(lower) * unit, to_integer(upper) * unit};
}

/// A ball that holds [lower, upper].
inline Arb ball(const Rational& lower, const Rational& upper, slong precision) {
  Arb result;
  Arb other;
  arb_set_fmpq(result, from(lower), precision);
  arb_set_fmpq(other, from(upper), precision);
  arb_union(result, result, other, precision);
  return result;
}

/// True only if the derivative has no zero in [lower, upper].
inline bool is_monotone(const FmpzPoly& polynomial, const Rational& lower, const Rational& upper) {
  const auto precision =
      static_cast<slong>(mpz_sizeinbase(common_denominator({lower, upper}).get_mpz_t(), 2)) + 64;
  FmpzPoly derivative;
  fmpz_poly_derivative(derivative, polynomial);
  Arb slope;
  arb_fmpz_poly_evaluate_arb(slope, derivative, ball(lower, upper, precision), precision);
  return arb_contains_zero(slope) == 0;
}

}  // namespace pomgeo::flint
