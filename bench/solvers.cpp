// SPDX-License-Identifier: GPL-3.0-or-later
// Times pomgeo's modular solvers beside FLINT's own, in CPU time. docs/evaluate.md builds it.
#include <pomgeo/algebra/number_field.hpp>
#include <pomgeo/base/generator.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <fmt/format.h>

#include <ctime>
#include <stdexcept>

#include "exact/flint.hpp"

namespace {

using namespace pomgeo;

double milliseconds(const auto& work) {
  const std::clock_t start = std::clock();
  double runs = 0;
  for (; std::clock() - start < CLOCKS_PER_SEC / 10; ++runs) work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / runs;
}

// I - 0.95 P in integers, for rows of `successors` random weights up to 100.
void time_system(std::size_t size, std::size_t successors) {
  Generator random(size);
  std::vector<SparseRow> a(size);
  Vector b(size);
  flint::FmpzMat whole(size, size);
  flint::FmpzMat right(size, 1);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t t = 0; t < successors; ++t) {
      const Rational weight = random.between(1, 100);
      a[i].push_back({successors == size ? t : random.below(size), -19 * weight});
      a[i].push_back({i, 20 * weight});
    }
    a[i] = merged(std::move(a[i]));
    b[i] = random.between(1, 100);
    for (const auto& [j, x] : a[i]) fmpz_set_mpz(whole->rows[i] + j, x.get_num_mpz_t());
    fmpz_set_mpz(right->rows[i], b[i].get_num_mpz_t());
  }
  Vector ours;
  flint::FmpqMat x(size, 1);
  const auto by_flint = [&](const auto& solve) {
    return milliseconds([&] { solve(x, whole, right); });
  };
  fmt::print("| {} unknowns, {} a row | {:.3g} | {:.3g} | {:.3g} |\n", size, successors,
             milliseconds([&] { ours = reduced(solve_sparse(a, b).value()); }),
             by_flint(fmpq_mat_solve_fmpz_mat), by_flint(fmpq_mat_solve_fmpz_mat_dixon));
  if (transposed(flint::to_matrix(x))[0] != ours) throw std::logic_error("the solutions differ");
}

// In the field of a random polynomial with 30-bit coefficients.
void time_field(std::size_t degree) {
  Generator random(degree);
  const auto draw = [&](std::size_t count) {
    IntegerPolynomial coefficients;
    while (coefficients.size() < count) coefficients.emplace_back(random.between(1, 1U << 30U));
    return coefficients;
  };
  IntegerPolynomial minimal = draw(degree + 1);
  minimal[0] = -minimal[0];
  const FieldElement alpha = FieldElement::generator(real_roots(minimal).back());
  flint::FmpqPoly f;
  fmpq_poly_set_fmpz_poly(f, flint::from(minimal));
  const auto element = [&](flint::FmpqPoly& copy) {
    const IntegerPolynomial coefficients = draw(degree);
    fmpq_poly_set_fmpz_poly(copy, flint::from(coefficients));
    return alpha.polynomial({coefficients.begin(), coefficients.end()});
  };
  flint::FmpqPoly p;
  flint::FmpqPoly q;
  flint::FmpqPoly product;
  const FieldElement x = element(p);
  const FieldElement y = element(q);
  const FieldElement xy = x * y;
  fmpq_poly_mul(product, p, q);
  fmpq_poly_rem(product, product, f);
  const auto flint_divide = [&](const flint::FmpqPoly& top) {
    flint::FmpqPoly gcd;
    flint::FmpqPoly inverse;
    flint::FmpqPoly unused;
    fmpq_poly_xgcd(gcd, inverse, unused, q, f);
    fmpq_poly_mul(inverse, inverse, top);
    fmpq_poly_rem(inverse, inverse, f);
  };
  const auto flint_minimal = [&] {
    flint::FmpqMat times_x(degree, degree);
    flint::FmpqPoly row;
    fmpq_poly_set(row, p);
    for (slong i = 0; i < times_x->r; ++i) {
      for (slong j = 0; j < times_x->c; ++j)
        fmpq_poly_get_coeff_fmpq(fmpq_mat_entry(times_x, i, j), row, j);
      fmpq_poly_shift_left(row, row, 1);
      fmpq_poly_rem(row, row, f);
    }
    fmpq_mat_minpoly(row, times_x);
  };
  fmt::print("| Degree {}, a short quotient | {:.3g} | {:.3g} |\n", degree,
             milliseconds([&] { (void)(xy / y); }), milliseconds([&] { flint_divide(product); }));
  fmt::print("| Degree {}, a random quotient | {:.3g} | {:.3g} |\n", degree,
             milliseconds([&] { (void)(x / y); }), milliseconds([&] { flint_divide(p); }));
  fmt::print("| Degree {}, a minimal polynomial | {:.3g} | {:.3g} |\n", degree,
             milliseconds([&] { (void)x.to_real(); }), milliseconds(flint_minimal));
}

}  // namespace

int main() {
  fmt::print("| System | pomgeo | FLINT's choice | FLINT's Dixon |\n|---|---|---|---|\n");
  for (const std::size_t size : {14, 15, 30, 100, 300}) time_system(size, size);
  for (const std::size_t size : {15, 100, 600}) time_system(size, 3);
  fmt::print("\n| Number field | pomgeo | FLINT |\n|---|---|---|\n");
  for (const std::size_t degree : {4, 40}) time_field(degree);
}
