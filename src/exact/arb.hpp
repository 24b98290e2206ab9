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

}  // namespace pomgeo::flint
