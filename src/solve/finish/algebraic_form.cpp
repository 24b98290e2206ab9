// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/finish/algebraic_form.hpp"

namespace pomgeo::solver {
namespace {

using Elements = std::vector<FieldElement>;

// The z with M (z, 1) = 0, for a matrix with one more column than rows.
std::optional<Elements> solve_in_field(std::vector<Elements> m, const Deadline& deadline) {
  const std::size_t n = m.size();
  for (std::size_t k = 0; k < n; ++k) {
    deadline.check();
    std::size_t pivot = k;
    while (pivot < n && m[pivot][k].is_zero()) ++pivot;
    if (pivot == n) return std::nullopt;
    m[k].swap(m[pivot]);
    const FieldElement inverse = m[k][k].constant(1) / m[k][k];
    for (std::size_t j = k + 1; j <= n; ++j) {
      if (m[k][j].is_zero()) continue;
      m[k][j] = m[k][j] * inverse;
      for (std::size_t i = k + 1; i < n; ++i)
        if (!m[i][k].is_zero()) m[i][j] = m[i][j] - m[i][k] * m[k][j];
    }
  }
  Elements z(n + 1, m[0][0].constant(1));
  for (std::size_t k = n; k-- > 0;) {
    z[k] = z[n].constant(0);
    deadline.check();
    for (std::size_t j = k + 1; j <= n; ++j)
      if (!m[k][j].is_zero()) z[k] = z[k] - m[k][j] * z[j];
  }
  return z;
}

}  // namespace

std::optional<FieldPoint> proved(const FaceSystem& system, const CriticalPoint& critical,
                                 Elements point, const Deadline& deadline) {
  for (std::size_t j = 0; j < point.size(); ++j) {
    const Real around = point[j].enclosure(100);
    if (!critical.isolating[j].contains({around.lower(), around.upper()})) return std::nullopt;
  }
  const std::size_t n = system.size();
  const FieldElement zero = point.front().constant(0);
  std::vector<Elements> m(n, Elements(n, zero));
  for (Elements& row : m) row.push_back(zero);
  for (const auto& [row, column, value] : system.fixed)
    m[row][column] = m[row][column] + zero.constant(value);
  for (std::size_t j = 0; j < point.size(); ++j)
    for (const auto& [row, column, value] : system.free[j].terms)
      m[row][column] = m[row][column] + point[j] * value;
  std::vector<Elements> adjoint(n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t k = 0; k < n; ++k) adjoint[i].push_back(m[k][i]);
    adjoint[i].push_back(zero.constant(system.objective[i]));
  }
  const auto z = solve_in_field(std::move(m), deadline);
  const auto y = solve_in_field(std::move(adjoint), deadline);
  if (!z || !y) return std::nullopt;
  for (const FaceSystem::Free& variable : system.free) {
    FieldElement slope = zero;
    for (const auto& [row, column, value] : variable.terms)
      slope = slope + (*y)[row] * (*z)[column] * value;
    if (!slope.is_zero()) return std::nullopt;
  }
  FieldElement level = zero;
  for (std::size_t i = 0; i < n; ++i) level = level + (*z)[i] * system.objective[i];
  return FieldPoint{std::move(point), level};
}

std::optional<Vector> rational_form(const FaceSystem& system, const CriticalPoint& critical,
                                    const Deadline& deadline) {
  const FieldElement rationals = FieldElement::generator(Real(0));
  Vector point;
  Elements elements;
  for (const auto& [lower, upper] : critical.point) {
    point.push_back(simplest_between(lower, upper));
    if (mpz_sizeinbase(point.back().get_den_mpz_t(), 2) > 64) return std::nullopt;
    elements.push_back(rationals.constant(point.back()));
  }
  if (!proved(system, critical, std::move(elements), deadline)) return std::nullopt;
  return point;
}

std::vector<Real> algebraic_form(const FaceSystem& system, const CriticalPoint& critical,
                                 const Deadline& deadline) {
  if (system.free.size() <= 2)
    if (auto numbers = by_elimination(system, critical, deadline)) return std::move(*numbers);
  const FieldPoint found = by_lattice(system, critical, deadline);
  Elements elements =
      system.completed(found.point, [&](const Rational& c) { return found.level.constant(c); });
  elements.push_back(found.level);
  std::vector<Real> numbers;
  for (const FieldElement& x : elements) {
    deadline.check();
    numbers.push_back(x.to_real());
  }
  return numbers;
}

}  // namespace pomgeo::solver
