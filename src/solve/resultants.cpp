// SPDX-License-Identifier: GPL-3.0-or-later
#include "exact/arb.hpp"
#include "solve/algebraic_form.hpp"

#include <flint/fmpz_mpoly.h>

namespace pomgeo::solver {
namespace {

using flint::FmpzPoly;

// A polynomial in y whose coefficients are polynomials in x, constant term first.
using Bivariate = std::vector<FmpzPoly>;

// N, D, and the two numerators of the gradient of N / D, each pair without common factor.
// A common factor of the last two cannot vanish where the Hessian is invertible.
class GradientEquations {
 public:
  GradientEquations(const TensorFraction& level, std::size_t y_size) {
    fmpz_mpoly_ctx_init(ring_, 2, ORD_LEX);
    for (fmpz_mpoly_struct& polynomial : all_) fmpz_mpoly_init(&polynomial, ring_);
    auto& [top, bottom, first, second, work] = all_;
    for (std::size_t i = 0; i < level.numerator.size(); ++i) {
      const std::array<ulong, 2> exponents{i / y_size, i % y_size};
      fmpz_mpoly_set_coeff_fmpz_ui(&top, flint::from(level.numerator[i]), exponents.data(), ring_);
      fmpz_mpoly_set_coeff_fmpz_ui(&bottom, flint::from(level.denominator[i]), exponents.data(),
                                   ring_);
    }
    fmpz_mpoly_gcd_cofactors(&work, &top, &bottom, &top, &bottom, ring_);
    for (const slong variable : {0, 1}) {
      fmpz_mpoly_struct& slope = all_[2 + variable];
      fmpz_mpoly_derivative(&slope, &top, variable, ring_);
      fmpz_mpoly_mul(&slope, &slope, &bottom, ring_);
      fmpz_mpoly_derivative(&work, &bottom, variable, ring_);
      fmpz_mpoly_mul(&work, &work, &top, ring_);
      fmpz_mpoly_sub(&slope, &slope, &work, ring_);
    }
    if (y_size > 1) fmpz_mpoly_gcd_cofactors(&work, &first, &second, &first, &second, ring_);
  }
  GradientEquations(const GradientEquations&) = delete;
  GradientEquations& operator=(const GradientEquations&) = delete;
  ~GradientEquations() {
    for (fmpz_mpoly_struct& polynomial : all_) fmpz_mpoly_clear(&polynomial, ring_);
    fmpz_mpoly_ctx_clear(ring_);
  }

  [[nodiscard]] Bivariate numerator() const { return by_powers(all_[0]); }
  [[nodiscard]] Bivariate denominator() const { return by_powers(all_[1]); }
  [[nodiscard]] Bivariate slope(std::size_t variable) const {
    return by_powers(all_[2 + variable]);
  }

 private:
  [[nodiscard]] Bivariate by_powers(const fmpz_mpoly_struct& polynomial) const {
    Bivariate result(fmpz_mpoly_degree_si(&polynomial, 1, ring_) + 1);
    for (slong i = 0; i < polynomial.length; ++i) {
      std::array<slong, 2> exponents{};
      fmpz_mpoly_get_term_exp_si(exponents.data(), &polynomial, i, ring_);
      fmpz_poly_set_coeff_fmpz(result[exponents[1]], exponents[0], polynomial.coeffs + i);
    }
    return result;
  }

  fmpz_mpoly_ctx_t ring_{};
  std::array<fmpz_mpoly_struct, 5> all_{};
};

// Replaces a by its pseudo-remainder modulo b, divided by `divisor`, which must divide it.
void reduce_by(Bivariate& a, const Bivariate& b, const FmpzPoly& divisor) {
  FmpzPoly term;
  while (a.size() >= b.size()) {
    const FmpzPoly leading = std::move(a.back());
    a.pop_back();
    for (FmpzPoly& coefficient : a) fmpz_poly_mul(coefficient, coefficient, b.back());
    for (std::size_t k = 0; k + 1 < b.size(); ++k) {
      FmpzPoly& target = a[a.size() + 1 - b.size() + k];
      fmpz_poly_mul(term, leading, b[k]);
      fmpz_poly_sub(target, target, term);
    }
  }
  while (!a.empty() && a.back()->length == 0) a.pop_back();
  for (FmpzPoly& coefficient : a) fmpz_poly_div(coefficient, coefficient, divisor);
}

// Collins's subresultant sequence, until b is free of y. Each member is a combination of the
// first two, so it vanishes wherever they both do.
void eliminate_y(Bivariate& a, Bivariate& b) {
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
    reduce_by(a, b, divisor);
    a.swap(b);
    fmpz_poly_set(g, a.back());
    if (drop == 0) continue;
    fmpz_poly_pow(divisor, h, drop - 1);
    fmpz_poly_pow(h, g, drop);
    fmpz_poly_div(h, h, divisor);
  }
}

// The first coordinate, given a polynomial that vanishes there: the only irreducible factor that
// can vanish on its interval must do so.
Real first_coordinate(const FmpzPoly& vanishing, const FaceSystem& system,
                      CriticalPoint& critical) {
  flint::FmpzPolyFactor factors;
  fmpz_poly_factor(factors, vanishing);
  for (slong bits = 320;; bits *= 2) {
    const auto& [lower, upper] = critical.point.front();
    std::vector<IntegerPolynomial> possible;
    for (slong i = 0; i < factors->num; ++i) {
      flint::Arb value;
      arb_fmpz_poly_evaluate_arb(value, factors->p + i, flint::ball(lower, upper, bits), bits);
      if (arb_contains_zero(value) != 0) possible.push_back(flint::to_coefficients(factors->p + i));
    }
    if (possible.size() == 1 && flint::is_monotone(flint::from(possible.front()), lower, upper))
      return {possible.front(), lower, upper};
    refine(system, critical, bits, {});
  }
}

FieldElement at_x(const FmpzPoly& polynomial, const FieldElement& x) {
  const IntegerPolynomial coefficients = flint::to_coefficients(polynomial);
  return x.polynomial({coefficients.begin(), coefficients.end()});
}

FieldElement at_point(const Bivariate& polynomial, const std::vector<FieldElement>& point) {
  FieldElement total = point.front().constant(0);
  for (std::size_t k = polynomial.size(); k-- > 0;)
    total = total * point.back() + at_x(polynomial[k], point.front());
  return total;
}

}  // namespace

std::optional<FieldPoint> by_elimination(const FaceSystem& system, CriticalPoint critical) {
  const bool has_y = system.free.size() == 2;
  const auto monomial = [](std::size_t, std::size_t k, const Rational& t) {
    return power(t, static_cast<long>(k));
  };
  const GradientEquations equations(interpolate_level(system, monomial, std::identity{}, {}),
                                    has_y ? system.free[1].degree + 1 : 1);
  Bivariate linear = equations.slope(1);
  Bivariate without_y = equations.slope(0);
  if (has_y) eliminate_y(linear, without_y);
  if (without_y.size() != 1 || (has_y && linear.size() != 2)) return std::nullopt;

  const auto x = FieldElement::generator(first_coordinate(without_y.front(), system, critical));
  std::vector<FieldElement> point{x};
  if (has_y) {
    const FieldElement leading = at_x(linear[1], x);
    if (leading.is_zero()) return std::nullopt;
    point.push_back(at_x(linear[0], x) / leading * Rational(-1));
  }
  return FieldPoint{
      point, at_point(equations.numerator(), point) / at_point(equations.denominator(), point)};
}

}  // namespace pomgeo::solver
