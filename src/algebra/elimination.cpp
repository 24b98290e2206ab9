// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/elimination.hpp"

#include "exact/arb.hpp"

namespace pomgeo::algebra {
namespace {

using flint::FmpzPoly;

// Replaces a by its pseudo-remainder modulo b, divided by `divisor`, which must divide it.
void reduce_by(Bivariate& a, const Bivariate& b, const FmpzPoly& divisor,
               const Deadline& deadline) {
  FmpzPoly term;
  while (a.size() >= b.size()) {
    const FmpzPoly leading = std::move(a.back());
    a.pop_back();
    for (FmpzPoly& coefficient : a) fmpz_poly_mul(coefficient, coefficient, b.back());
    for (std::size_t k = 0; k + 1 < b.size(); ++k) {
      deadline.check();
      FmpzPoly& target = a[a.size() + 1 - b.size() + k];
      fmpz_poly_mul(term, leading, b[k]);
      fmpz_poly_sub(target, target, term);
    }
  }
  while (!a.empty() && a.back()->length == 0) a.pop_back();
  for (FmpzPoly& coefficient : a) {
    deadline.check();
    fmpz_poly_div(coefficient, coefficient, divisor);
  }
}

// Collins's subresultant sequence, until b is free of the outer variable. Each member is a
// combination of the first two, so it vanishes wherever they both do.
void eliminate(Bivariate& a, Bivariate& b, const Deadline& deadline) {
  if (a.size() < b.size()) a.swap(b);
  FmpzPoly g;
  FmpzPoly h;
  FmpzPoly divisor;
  fmpz_poly_one(g);
  fmpz_poly_one(h);
  while (b.size() > 1) {
    const ulong drop = a.size() - b.size();
    fmpz_poly_pow(divisor, h, drop);
    fmpz_poly_mul(divisor, divisor, g);
    reduce_by(a, b, divisor, deadline);
    a.swap(b);
    fmpz_poly_set(g, a.back());
    if (drop == 0) continue;
    fmpz_poly_pow(divisor, h, drop - 1);
    fmpz_poly_pow(h, g, drop);
    fmpz_poly_div(h, h, divisor);
  }
}

}  // namespace

// The only irreducible factor that can vanish on the interval must do so. Isolating all the complex
// roots would take far longer, as they cluster.
Real root_of(const FmpzPoly& vanishing, const Enclosures& number) {
  flint::FmpzPolyFactor factors;
  fmpz_poly_factor(factors, vanishing);
  for (unsigned round = 0;; ++round) {
    const slong bits = slong{320} << round;
    const auto [lower, upper] = number(round);
    std::vector<IntegerPolynomial> possible;
    for (slong i = 0; i < factors->num; ++i) {
      flint::Arb value;
      arb_fmpz_poly_evaluate_arb(value, factors->p + i, flint::ball(lower, upper, bits), bits);
      if (arb_contains_zero(value) != 0) possible.push_back(flint::to_coefficients(factors->p + i));
    }
    if (possible.empty()) throw std::logic_error("a polynomial misses the root that it must have");
    if (possible.size() == 1 && flint::is_monotone(flint::from(possible.front()), lower, upper))
      return {possible.front(), lower, upper};
  }
}

std::optional<PlanePoint> common_zero(const Mpoly& first, const Mpoly& second, const Enclosures& x,
                                      const Enclosures& y) {
  Bivariate linear = second.by_powers_of(1);
  Bivariate in_x = first.by_powers_of(1);
  eliminate(linear, in_x, first.ring().deadline());
  if (in_x.size() != 1 || linear.size() != 2) return std::nullopt;
  Bivariate unused = first.by_powers_of(0);
  Bivariate in_y = second.by_powers_of(0);
  eliminate(unused, in_y, first.ring().deadline());
  if (in_y.size() != 1) return std::nullopt;
  PlanePoint point{root_of(in_x.front(), x), root_of(in_y.front(), y), std::move(linear)};
  if (fmpz_poly_divides(FmpzPoly(), point.linear[1], flint::from(point.x.polynomial())) != 0)
    return std::nullopt;
  return point;
}

}  // namespace pomgeo::algebra
