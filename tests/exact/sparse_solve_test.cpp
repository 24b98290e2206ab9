// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/matrix.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <doctest/doctest.h>

#include "support/random.hpp"

namespace pomgeo {
namespace {

std::vector<SparseRow> random_system(test::Random& random, std::size_t size) {
  const std::size_t width = random.one_in(3) ? size : random.between(1, 4);
  const bool has_diagonal = !random.one_in(4);
  const Rational huge = random.one_in(4) ? power(7, random.one_in(2) ? 21 : -40) : Rational(1);
  std::vector<SparseRow> rows(size);
  for (std::size_t i = 0; i < size; ++i) {
    rows[i].push_back({has_diagonal ? i : (i + 1) % size, 1 + abs(random.number())});
    for (std::size_t t = 0; t < width; ++t)
      rows[i].push_back({random.below(size), random.number() * (random.one_in(3) ? huge : 1)});
    rows[i] = merged(rows[i]);
  }
  if (size > 1 && random.one_in(8)) rows[0] = rows[size - 1];
  return rows;
}

TEST_CASE("a sparse solve satisfies its equations, or the determinant is zero") {
  std::size_t singular = 0;
  for (const auto seed : test::seeds(150)) {
    CAPTURE(seed);
    test::Random random{seed};
    const std::size_t size = random.between(1, 45);
    const std::vector<SparseRow> a = random_system(random, size);
    Vector b(size);
    for (Rational& x : b) x = random.number() * (seed % 5 == 0 ? power(3, 300) : 1);
    const std::optional<ScaledVector> x = solve_sparse(a, b);
    if (!x) {
      Matrix full;
      for (const SparseRow& row : a) full.push_back(dense(row, size));
      REQUIRE(determinant(full) == 0);
      ++singular;
      continue;
    }
    const Vector lowest = reduced(*x);
    for (std::size_t i = 0; i < size; ++i) {
      REQUIRE(lowest[i] == ratio(x->numerators[i], x->denominator));
      REQUIRE(dot(a[i], lowest) == b[i]);
    }
  }
  CHECK(singular > 0);
}

TEST_CASE("a determinant that the lifting primes divide is not taken for zero") {
  Integer prime = (Integer(1) << 60U) - (Integer(1) << 40U);
  Integer product = 1;
  for (int count = 1; count <= 3; ++count) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    product *= prime;
    std::vector<SparseRow> a(20);
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = {{i, product}};
    CHECK(reduced(solve_sparse(a, Vector(20, 1)).value()) == Vector(20, ratio(1, product)));
  }
}

TEST_CASE("dense rows longer than one run of products are summed right") {
  test::Random random{1};
  std::vector<SparseRow> a(270);
  Vector x(a.size());
  for (Rational& value : x) value = random.number();
  Vector b;
  for (SparseRow& row : a) {
    for (std::size_t j = 0; j < a.size(); ++j) row.push_back({j, random.between(1, 1000)});
    b.push_back(dot(row, x));
  }
  CHECK(reduced(solve_sparse(a, b).value()) == x);
}

TEST_CASE("a weighted sum of the solution is that of the whole solution") {
  for (const auto seed : test::seeds(60)) {
    CAPTURE(seed);
    test::Random random{seed};
    const std::size_t size = random.between(1, 30);
    const std::vector<SparseRow> a = random_system(random, size);
    Vector b(size);
    Vector weights(size);
    for (Rational& x : b) x = random.number();
    for (Rational& x : weights) x = random.number();
    const std::optional<ScaledVector> x = solve_sparse(a, b);
    const std::optional<Rational> total = solve_weighted(a, b, sparse(weights));
    REQUIRE(total.has_value() == x.has_value());
    if (x) REQUIRE(total == dot(weights, reduced(*x)));
  }
}

TEST_CASE("a solution past the budget is refused, and still has its weighted sum") {
  // x[i] = b[i] + factor x[i - 1], which substitution solves.
  test::Random random{1};
  std::vector<SparseRow> a{{{0, 1}}};
  Vector b{1};
  Rational x = 1;
  SparseRow weights;
  Rational expected;
  for (std::size_t i = 1; i < 1500; ++i) {
    const Rational factor = ratio(random.between(1, 1000), 1009);
    a.push_back({{i - 1, -factor}, {i, 1}});
    x = b.emplace_back(random.number()) + factor * x;
    if (i % 100 != 99) continue;
    weights.push_back({i, ratio(-1, i)});
    expected += weights.back().value * x;
  }
  Budget budget;
  budget.digits = 100'000;
  CHECK_THROWS_AS((void)solve_sparse(a, b, budget), TooLarge);
  double share = 0;
  CHECK(solve_weighted(a, b, weights, budget, [&](double done) { share = done; }) == expected);
  CHECK(share > 0.9);
}

}  // namespace
}  // namespace pomgeo
