// SPDX-License-Identifier: GPL-3.0-or-later
#include "exact/arb.hpp"
#include "solve/finish/algebraic_form.hpp"
#include "solve/finish/conjugates.hpp"

#include <flint/fmpz_mpoly.h>

namespace pomgeo::solver {
namespace {

using flint::FmpzPoly;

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

// Collins's subresultant sequence, until b is free of y. Each member is a combination of the
// first two, so it vanishes wherever they both do.
void eliminate_y(Bivariate& a, Bivariate& b, const Deadline& deadline) {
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

// The number that `pick` takes from the point, given a polynomial that vanishes there: the only
// irreducible factor that can vanish on its interval must do so.
Real root_at(const FmpzPoly& vanishing, const FaceSystem& system, CriticalPoint critical,
             const std::function<Interval(const CriticalPoint&)>& pick, const Deadline& deadline) {
  flint::FmpzPolyFactor factors;
  fmpz_poly_factor(factors, vanishing);
  for (slong bits = 320;; bits *= 2) {
    const auto [lower, upper] = pick(critical);
    std::vector<IntegerPolynomial> possible;
    for (slong i = 0; i < factors->num; ++i) {
      flint::Arb value;
      arb_fmpz_poly_evaluate_arb(value, factors->p + i, flint::ball(lower, upper, bits), bits);
      if (arb_contains_zero(value) != 0) possible.push_back(flint::to_coefficients(factors->p + i));
    }
    if (possible.size() == 1 && flint::is_monotone(flint::from(possible.front()), lower, upper))
      return {possible.front(), lower, upper};
    critical = refined(system, critical, bits, deadline);
  }
}

Bivariate swapped(const Bivariate& polynomial) {
  Bivariate result;
  for (std::size_t k = 0; k < polynomial.size(); ++k) {
    result.resize(std::max<std::size_t>(result.size(), polynomial[k]->length));
    for (slong i = 0; i < polynomial[k]->length; ++i)
      fmpz_poly_set_coeff_fmpz(result[i], static_cast<slong>(k), polynomial[k]->coeffs + i);
  }
  return result;
}

}  // namespace

std::optional<std::vector<Real>> by_elimination(const FaceSystem& system,
                                                const CriticalPoint& critical,
                                                const Deadline& deadline) {
  const bool has_y = system.free.size() == 2;
  const auto monomial = [](std::size_t, std::size_t k, const Rational& t) {
    return power(t, static_cast<long>(k));
  };
  const GradientEquations equations(interpolate_level(system, monomial, std::identity{}, deadline),
                                    has_y ? system.free[1].degree + 1 : 1);
  const auto coordinate = [&](const Bivariate& vanishing, std::size_t j) {
    return root_at(
        vanishing.front(), system, critical, [j](auto& at) { return at.point[j]; }, deadline);
  };
  PlanePoint point{{}, Real(0), equations.slope(1)};
  Bivariate in_x = equations.slope(0);
  if (has_y) {
    eliminate_y(point.linear, in_x, deadline);
    Bivariate first = swapped(equations.slope(0));
    Bivariate in_y = swapped(equations.slope(1));
    eliminate_y(first, in_y, deadline);
    if (in_y.size() != 1 || point.linear.size() != 2) return std::nullopt;
    point.y = coordinate(in_y, 1);
  }
  if (in_x.size() != 1) return std::nullopt;
  point.x = coordinate(in_x, 0);
  if (has_y &&
      fmpz_poly_divides(FmpzPoly(), point.linear[1], flint::from(point.x.polynomial())) != 0)
    return std::nullopt;

  std::vector<Real> numbers;
  std::size_t next = 0;
  for (std::size_t b = 0; b < system.matters.size(); ++b) {
    const Index size = system.block_sizes[b];
    if (!system.matters[b] || size == 1) {
      numbers.insert(numbers.end(), size, Real(Rational(1, size)));
    } else if (size == 2) {
      numbers.push_back(next++ == 0 ? point.x : point.y);
      numbers.push_back(numbers.back().affine(-1, 1));
    } else {
      Bivariate rest;
      rest.push_back(flint::from(IntegerPolynomial{1, -1}));
      Bivariate one;
      one.push_back(flint::from(IntegerPolynomial{1}));
      rest.push_back(flint::from(IntegerPolynomial{-1}));
      const auto pick = [](auto& at) { return Interval{1, 1} - at.point[0] - at.point[1]; };
      numbers.insert(numbers.end(), {point.x, point.y,
                                     root_at(conjugate_product(point, rest, one, deadline), system,
                                             critical, pick, deadline)});
    }
  }
  numbers.push_back(root_at(
      conjugate_product(point, equations.numerator(), equations.denominator(), deadline), system,
      critical, [](auto& at) { return at.level; }, deadline));
  return numbers;
}

}  // namespace pomgeo::solver
