// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/finish/critical_point.hpp"

#include <pomgeo/base/background.hpp>
#include <pomgeo/base/error.hpp>

#include <algorithm>
#include <utility>

#include "exact/arb.hpp"

namespace pomgeo::solver {
namespace {

using flint::Arb;
using flint::ArbMat;

// Enough to tell a fraction with a denominator of 64 bits from its neighbours.
constexpr slong first_bits = 160;
// For what ill conditioning loses; doubled until it is enough.
constexpr slong guard_bits = 96;

arb_ptr cell(ArbMat& matrix, std::size_t row, std::size_t column = 0) {
  return arb_mat_entry(matrix, row, column);
}

Interval interval_of(arb_srcptr ball) {
  auto [lower, upper] = flint::ends(ball);
  return {std::move(lower), std::move(upper)};
}

ArbMat column_of(const Box& box, slong bits) {
  ArbMat column(box.size(), 1);
  for (std::size_t j = 0; j < box.size(); ++j)
    arb_set(cell(column, j), flint::ball(box[j].lower, box[j].upper, bits));
  return column;
}

ArbMat product(const ArbMat& left, const ArbMat& right, slong bits) {
  ArbMat result(arb_mat_nrows(left), arb_mat_ncols(right));
  arb_mat_mul(result, left, right, bits);
  return result;
}

void add_terms(const std::vector<FaceSystem::Term>& terms, slong bits, const auto& add) {
  Arb value;
  for (const auto& [row, column, coefficient] : terms) {
    arb_set_fmpq(value, flint::from(coefficient), bits);
    add(row, column, value);
  }
}

struct Derivatives {
  ArbMat level;
  ArbMat gradient;
  ArbMat hessian;
};

// With A the square part of M, y = objective A^-1, and z_j = -A^-1 M_j (z, 1) the derivative of z:
// the gradient is objective . z_j, and the Hessian is -y A_j z_k - y A_k z_j.
std::optional<Derivatives> derivatives(const FaceSystem& system, ArbMat& x, slong bits) {
  const std::size_t n = system.size();
  const std::size_t m = system.free.size();
  ArbMat a(n, n);
  ArbMat right(n, 1);
  const auto slot = [&](std::size_t row, std::size_t column) {
    return column < n ? cell(a, row, column) : cell(right, row);
  };
  add_terms(system.fixed, bits, [&](std::size_t row, std::size_t column, Arb& value) {
    arb_add(slot(row, column), slot(row, column), value, bits);
  });
  for (std::size_t j = 0; j < m; ++j)
    add_terms(system.free[j].terms, bits, [&](std::size_t row, std::size_t column, Arb& value) {
      arb_addmul(slot(row, column), value, cell(x, j), bits);
    });
  ArbMat inverse(n, n);
  ArbMat identity(n, n);
  arb_mat_one(identity);
  if (arb_mat_solve_precond(inverse, a, identity, bits) == 0) return std::nullopt;
  arb_mat_neg(inverse, inverse);

  ArbMat objective(1, n);
  for (std::size_t i = 0; i < n; ++i)
    arb_set_fmpq(cell(objective, 0, i), flint::from(system.objective[i]), bits);
  ArbMat z = product(inverse, right, bits);
  ArbMat minus_y = product(objective, inverse, bits);
  ArbMat pushed(n, m);
  ArbMat pulled(m, n);
  for (std::size_t j = 0; j < m; ++j) {
    add_terms(system.free[j].terms, bits, [&](std::size_t row, std::size_t column, Arb& value) {
      if (column == n) return arb_add(cell(pushed, row, j), cell(pushed, row, j), value, bits);
      arb_addmul(cell(pushed, row, j), value, cell(z, column), bits);
      arb_addmul(cell(pulled, j, column), value, cell(minus_y, 0, row), bits);
    });
  }
  Derivatives result{product(objective, z, bits), ArbMat(m, 1), ArbMat(m, m)};
  arb_mat_transpose(result.gradient, product(minus_y, pushed, bits));
  const ArbMat half = product(pulled, product(inverse, pushed, bits), bits);
  arb_mat_transpose(result.hessian, half);
  arb_mat_add(result.hessian, result.hessian, half, bits);
  return result;
}

std::optional<Derivatives> derivatives(const PolynomialSystem& system, ArbMat& x, slong bits) {
  const std::size_t m = system.equations.size();
  std::vector<std::vector<Arb>> powers(m);
  Arb term;
  const auto evaluate = [&](arb_ptr total, const algebra::Monomials& polynomial) {
    for (const auto& [exponents, coefficient] : polynomial) {
      arb_set_fmpz(term, flint::from(coefficient));
      for (std::size_t i = 0; i < m; ++i) {
        for (std::size_t k = powers[i].size(); std::cmp_less_equal(k, exponents[i]); ++k)
          arb_pow_ui(powers[i].emplace_back(), cell(x, i), k, bits);
        arb_mul(term, term, powers[i][exponents[i]], bits);
      }
      arb_add(total, total, term, bits);
    }
  };
  Derivatives result{ArbMat(1, 1), ArbMat(m, 1), ArbMat(m, m)};
  Arb bottom;
  evaluate(bottom, system.bottom);
  if (arb_contains_zero(bottom) != 0) return std::nullopt;
  evaluate(cell(result.level, 0), system.top);
  arb_div(cell(result.level, 0), cell(result.level, 0), bottom, bits);
  for (std::size_t i = 0; i < m; ++i) {
    evaluate(cell(result.gradient, i), system.equations[i]);
    for (std::size_t j = 0; j < m; ++j) evaluate(cell(result.hessian, i, j), system.jacobian[i][j]);
  }
  return result;
}

// Newton's method on midpoints, until a step is below 2^-accuracy.
template <class System>
class Newton {
 public:
  Newton(const System& system, const Box& start, slong bits)
      : point(column_of(start, bits)),
        inverse(start.size(), start.size()),
        step(start.size(), 1),
        system_(system),
        bits_(bits) {
    arb_mat_get_mid(point, point);
  }

  bool converge(slong accuracy, const Deadline& deadline) {
    for (int count = 0; count < 40; ++count) {
      deadline.check();
      auto at = derivatives(system_, point, bits_);
      if (!at || arb_mat_approx_inv(inverse, at->hessian, bits_) == 0) return false;
      arb_mat_get_mid(inverse, inverse);
      step = product(inverse, at->gradient, bits_);
      flint::Arf size;
      double worst = -1e300;
      for (slong j = 0; j < arb_mat_nrows(step); ++j) {
        arb_get_abs_ubound_arf(size, cell(step, j), 30);
        worst = std::max(worst, static_cast<double>(arf_abs_bound_lt_2exp_si(size)));
      }
      if (worst <= -static_cast<double>(accuracy)) return true;
      if (worst > 1) return false;
      arb_mat_sub(point, point, step, bits_);
      arb_mat_get_mid(point, point);
    }
    return false;
  }

  // Krawczyk's operator on point +- radius. If its image lies strictly inside, that box holds
  // exactly one critical point. Otherwise the radius grows towards one that could work.
  std::optional<CriticalPoint> test(Vector& radius) {
    const std::size_t m = radius.size();
    Box offsets;
    for (const Rational& r : radius) offsets.push_back({-r, r});
    ArbMat offset = column_of(offsets, bits_);
    ArbMat box(m, 1);
    arb_mat_add(box, point, offset, bits_);
    auto over = derivatives(system_, box, bits_);
    if (!over) return std::nullopt;
    ArbMat contraction(m, m);
    arb_mat_one(contraction);
    arb_mat_sub(contraction, contraction, product(inverse, over->hessian, bits_), bits_);
    ArbMat image = product(contraction, offset, bits_);
    arb_mat_sub(image, image, step, bits_);
    if (arb_mat_is_finite(image) == 0) return std::nullopt;
    CriticalPoint found{{}, {}, interval_of(cell(over->level, 0))};
    bool inside = true;
    for (std::size_t j = 0; j < m; ++j) {
      const Rational centre = interval_of(cell(point, j)).lower;
      const Interval moved = interval_of(cell(image, j));
      found.isolating.push_back({centre - radius[j], centre + radius[j]});
      found.point.push_back({centre + moved.lower, centre + moved.upper});
      const Rational reach = std::max<Rational>(-moved.lower, moved.upper);
      if (reach < radius[j]) continue;
      inside = false;
      radius[j] = 2 * reach;
    }
    return inside ? std::optional(std::move(found)) : std::nullopt;
  }

  ArbMat point;
  ArbMat inverse;
  ArbMat step;

 private:
  const System& system_;
  slong bits_;
};

std::optional<CriticalPoint> isolated(const auto& system, const Box& box,
                                      const Deadline& deadline) {
  Newton newton(system, box, first_bits);
  if (!newton.converge(64, deadline)) return std::nullopt;
  Vector radius;
  for (std::size_t j = 0; j < box.size(); ++j) {
    const Rational centre = interval_of(cell(newton.point, j)).lower;
    radius.push_back(
        std::max<Rational>({centre - box[j].lower, box[j].upper - centre, power(2, -50)}));
  }
  for (int attempt = 0; attempt < 3; ++attempt) {
    deadline.check();
    if (auto found = newton.test(radius))
      return refined(system, std::move(*found), first_bits, deadline);
  }
  return std::nullopt;
}

// The matrices of `derivatives` and of Arb's solver hold about this many bytes an entry.
constexpr std::size_t bytes_per_entry = 600;
// Up to this size, one inversion of a matrix of balls ends in well under 0.1 s.
constexpr std::size_t quick_size = 120;

}  // namespace

template <class System>
CriticalPoint refined(const System& system, CriticalPoint critical, std::size_t bits,
                      const Deadline& deadline) {
  for (slong guard = guard_bits;; guard *= 2) {
    const auto wanted = static_cast<slong>(bits);
    Newton newton(system, critical.point, wanted + guard);
    if (!newton.converge(wanted + 8, deadline)) continue;
    Vector radius(critical.point.size(), power(2, -wanted));
    const auto found = newton.test(radius);
    if (!found || !std::ranges::equal(critical.isolating, found->point, &Interval::contains))
      continue;
    critical.point = found->point;
    critical.level = found->level;
    return critical;
  }
}

template CriticalPoint refined(const FaceSystem&, CriticalPoint, std::size_t, const Deadline&);
template CriticalPoint refined(const PolynomialSystem&, CriticalPoint, std::size_t,
                               const Deadline&);

std::optional<CriticalPoint> isolate(const PolynomialSystem& system, const Box& box,
                                     const Deadline& deadline) {
  return isolated(system, box, deadline);
}

std::optional<CriticalPoint> isolate(const FaceSystem& system, const Box& box,
                                     const Deadline& deadline) {
  if (system.size() <= quick_size) return isolated(system, box, deadline);
  if (system.size() * system.size() * bytes_per_entry > most_finish_bytes) return std::nullopt;
  return compute_in_background(
      [system, box](const Deadline& stop) { return isolated(system, box, stop); }, deadline,
      most_finish_bytes);
}

}  // namespace pomgeo::solver
