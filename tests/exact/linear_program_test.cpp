// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <pomgeo/exact/linear_program.hpp>

#include <algorithm>
#include <map>

#include "support/random.hpp"

namespace pomgeo {
namespace {

LinearProgram random_program(test::Random& random) {
  const auto draw = [&] { return random.one_in(3) ? Rational(0) : random.number(); };
  LinearProgram program{Vector(random.below(5)), {}};
  std::ranges::generate(program.objective, draw);
  for (std::size_t j = 0; j < program.objective.size(); ++j)
    if (random.one_in(4)) program.free_variables.push_back(j);
  for (std::size_t rows = random.below(6); rows > 0; --rows) {
    Vector row(program.objective.size());
    std::ranges::generate(row, draw);
    const LinearConstraint constraint{row, static_cast<Relation>(random.below(3)), draw()};
    program.constraints.insert(program.constraints.end(), random.one_in(4) ? 2 : 1, constraint);
  }
  return program;
}

bool is_free_variable(const LinearProgram& program, std::size_t j) {
  return std::ranges::count(program.free_variables, j) > 0;
}

// With weight 0 this checks a ray.
void require_feasible(const LinearProgram& program, const Vector& x, int weight) {
  for (std::size_t j = 0; j < x.size(); ++j) REQUIRE((is_free_variable(program, j) || x[j] >= 0));
  for (const auto& [row, relation, bound] : program.constraints) {
    const int sign = cmp(dot(row, x), Rational(weight * bound));
    REQUIRE((sign <= 0 || relation == Relation::at_least));
    REQUIRE((sign >= 0 || relation == Relation::at_most));
  }
}

// The bound on objective . x that the multipliers prove.
Rational proved_bound(const LinearProgram& program, const Vector& y, Vector objective) {
  Rational total;
  for (std::size_t i = 0; i < program.constraints.size(); ++i) {
    const auto& [row, relation, bound] = program.constraints[i];
    REQUIRE((y.at(i) >= 0 || relation != Relation::at_most));
    REQUIRE((y[i] <= 0 || relation != Relation::at_least));
    total += y[i] * bound;
    for (std::size_t j = 0; j < row.size(); ++j) objective[j] -= y[i] * row[j];
  }
  for (std::size_t j = 0; j < objective.size(); ++j)
    REQUIRE((is_free_variable(program, j) ? objective[j] == 0 : objective[j] <= 0));
  return total;
}

TEST_CASE("every answer to a linear program carries its proof") {
  using Status = LinearSolution::Status;
  std::map<Status, int> seen;
  for (const auto seed : test::seeds(3000)) {
    CAPTURE(seed);
    test::Random random{seed};
    const LinearProgram program = random_program(random);
    const LinearSolution found = maximise(program);
    ++seen[found.status];
    if (found.status == Status::infeasible) {
      REQUIRE(proved_bound(program, found.multipliers, Vector(program.objective.size())) < 0);
      continue;
    }
    require_feasible(program, found.point, 1);
    if (found.status == Status::unbounded) {
      require_feasible(program, found.ray, 0);
      REQUIRE(dot(program.objective, found.ray) > 0);
    } else {
      REQUIRE(dot(program.objective, found.point) == found.value);
      REQUIRE(proved_bound(program, found.multipliers, program.objective) == found.value);
    }
  }
  CHECK(seen.size() == 3);
}

TEST_CASE("Beale's program, on which the textbook rule cycles, is solved") {
  const LinearProgram program{{ratio(3, 4), -150, ratio(1, 50), -6},
                              {{{ratio(1, 4), -60, ratio(-1, 25), 9}, Relation::at_most, 0},
                               {{ratio(1, 2), -90, ratio(-1, 50), 3}, Relation::at_most, 0},
                               {{0, 0, 1, 0}, Relation::at_most, 1}}};
  CHECK(maximise(program).value == ratio(1, 20));
}

}  // namespace
}  // namespace pomgeo
