// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/sparse_solve.hpp>

#include "exact/flint.hpp"
#include "exact/lifting.hpp"

namespace pomgeo {
namespace {

// Up to this size, fraction-free elimination beats lifting (bench/solvers.cpp).
constexpr std::size_t small_system = 14;

enum class Line { row, column };

struct Scaling {
  Line line = Line::row;
  std::vector<Integer> factors;
  std::size_t bits = 0;
};

// The common denominator of each line, unless together they pass `most_bits`.
std::optional<Scaling> scaling_by(const std::vector<SparseRow>& a, Line line,
                                  std::size_t most_bits) {
  Scaling scaling{line, std::vector<Integer>(a.size(), 1), 0};
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (const auto& [j, value] : a[i]) {
      Integer& factor = scaling.factors[line == Line::row ? i : j];
      if (mpz_divisible_p(factor.get_mpz_t(), value.get_den_mpz_t()) != 0) continue;
      scaling.bits -= mpz_sizeinbase(factor.get_mpz_t(), 2) - 1;
      factor = lcm(factor, value.get_den());
      scaling.bits += mpz_sizeinbase(factor.get_mpz_t(), 2) - 1;
    }
    if (scaling.bits > most_bits) return std::nullopt;
  }
  return scaling;
}

// The probabilities of one state share a denominator, and they fill a row or a column. Clearing
// the wrong one multiplies the length of every entry by the number of states.
Scaling shorter_scaling(const std::vector<SparseRow>& a) {
  for (std::size_t most_bits = 32 * a.size();; most_bits *= 4) {
    std::optional<Scaling> rows = scaling_by(a, Line::row, most_bits);
    std::optional<Scaling> columns = scaling_by(a, Line::column, rows ? rows->bits : most_bits);
    if (columns) return std::move(*columns);
    if (rows) return std::move(*rows);
  }
}

std::vector<IntegerRow> integer_rows(const std::vector<SparseRow>& a, const Scaling& scaling) {
  std::vector<IntegerRow> rows(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    rows[i].columns.reserve(a[i].size());
    rows[i].values.reserve(a[i].size());
    for (const auto& [j, value] : a[i]) {
      rows[i].columns.push_back(j);
      Integer& whole = rows[i].values.emplace_back();
      const Integer& factor = scaling.factors[scaling.line == Line::row ? i : j];
      mpz_divexact(whole.get_mpz_t(), factor.get_mpz_t(), value.get_den_mpz_t());
      whole *= value.get_num();
    }
  }
  return rows;
}

std::optional<ScaledVector> solve_densely(const IntegerSystem& system) {
  const auto size = static_cast<slong>(system.rows.size());
  flint::FmpzMat a(size, size);
  flint::FmpzMat b(size, 1);
  for (slong i = 0; i < size; ++i) {
    const auto& [columns, values] = system.rows[i];
    for (std::size_t t = 0; t < columns.size(); ++t)
      fmpz_set_mpz(fmpz_mat_entry(a, i, static_cast<slong>(columns[t])), values[t].get_mpz_t());
    fmpz_set_mpz(fmpz_mat_entry(b, i, 0), system.right[i].get_mpz_t());
  }
  flint::FmpzMat x(size, 1);
  flint::Fmpz denominator;
  if (fmpz_mat_solve(x, denominator, a, b) == 0) return std::nullopt;
  if (fmpz_sgn(denominator) < 0) fmpz_mat_neg(x, x);
  ScaledVector result{{}, abs(flint::to_integer(denominator))};
  result.numerators.reserve(size);
  for (slong i = 0; i < size; ++i)
    result.numerators.push_back(flint::to_integer(fmpz_mat_entry(x, i, 0)));
  return result;
}

// A x = b in integers. Its solution y gives x[j] = y[j] column_factors[j] / denominator.
struct ClearedSystem {
  IntegerSystem system;
  /// Empty if all are 1.
  std::vector<Integer> column_factors;
  Integer denominator;
};

ClearedSystem cleared(const std::vector<SparseRow>& a, Vector b) {
  Scaling scaling = shorter_scaling(a);
  std::vector<IntegerRow> rows = integer_rows(a, scaling);
  if (scaling.line == Line::row) {
    for (std::size_t i = 0; i < b.size(); ++i) b[i] *= scaling.factors[i];
    scaling.factors.clear();
  }
  ScaledVector right = scaled(b);
  return {{std::move(rows), std::move(right.numerators)},
          std::move(scaling.factors),
          std::move(right.denominator)};
}

}  // namespace

std::optional<ScaledVector> solve_sparse(const std::vector<SparseRow>& a, const Vector& b,
                                         const Budget& budget) {
  budget.check();
  if (a.empty()) return ScaledVector{};
  const auto [system, factors, denominator] = cleared(a, b);
  std::optional<ScaledVector> x;
  if (a.size() > small_system) x = solve_by_lifting(system, budget);
  if (!x) x = solve_densely(system);
  if (!x) return std::nullopt;
  for (std::size_t j = 0; j < factors.size(); ++j) x->numerators[j] *= factors[j];
  x->denominator *= denominator;
  return x;
}

std::optional<Rational> solve_weighted(const std::vector<SparseRow>& a, const Vector& b,
                                       const SparseRow& weights, const Budget& budget,
                                       const OnShare& on_share) {
  budget.check();
  if (a.empty()) return 0;
  const auto [system, factors, denominator] = cleared(a, b);
  SparseRow of_y = weights;
  if (!factors.empty())
    for (auto& [j, weight] : of_y) weight *= factors[j];
  std::optional<Rational> sum;
  if (a.size() > small_system) sum = lift_weighted(system, of_y, budget, on_share);
  if (sum) return Rational(*sum / denominator);
  const std::optional<ScaledVector> y = solve_densely(system);
  if (!y) return std::nullopt;
  return Rational(dot(of_y, *y) / denominator);
}

}  // namespace pomgeo
