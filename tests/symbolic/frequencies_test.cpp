// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/exact/linear_program.hpp>
#include <pomgeo/symbolic/frequencies.hpp>

#include <doctest/doctest.h>

#include <algorithm>

#include "support/random.hpp"

namespace pomgeo {
namespace {

Vector frequency_point(const FrequencyEquations& found, const Vector& law, const Matrix& by_state) {
  Vector point;
  for (const auto& [w, a] : found.variables) point.push_back(law[w] * (a ? by_state[w][*a] : 1));
  return point;
}

bool all_vanish(const std::vector<Polynomial>& polynomials, const Vector& point) {
  return std::ranges::all_of(polynomials, [&](auto& side) { return value_of(side, point) == 0; });
}

bool passes_conditions(const FrequencyEquations& found, const Vector& point) {
  return all_vanish(found.equations, point) &&
         std::ranges::all_of(found.inequalities,
                             [&](auto& side) { return value_of(side, point) >= 0; });
}

/// Whether some policy plays these rows in the states of positive frequency.
bool is_representable(const Pomdp& model, const Vector& law, const Matrix& by_state) {
  const std::size_t actions = model.action_count();
  LinearProgram program{Vector(model.observation_count() * actions), {}};
  for (std::size_t s = 0; s < model.observation_count(); ++s) {
    Vector row = program.objective;
    for (const std::size_t a : model.actions_on(s)) row[s * actions + a] = 1;
    program.constraints.push_back({row, Relation::equal, 1});
  }
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    for (const std::size_t a : model.actions_in(w)) {
      Vector row = program.objective;
      for (const auto& [s, seen] : model.sensor(w)) row[s * actions + a] = seen;
      if (law[w] > 0) program.constraints.push_back({row, Relation::equal, by_state[w][a]});
    }
  }
  return maximise(program).status == LinearSolution::Status::optimal;
}

}  // namespace

TEST_CASE("the frequency equations hold on F and J, and cut F out as they say") {
  std::size_t rejected = 0;
  for (const auto seed : test::seeds(400)) {
    CAPTURE(seed);
    test::Random random(seed);
    const std::size_t states = random.between(1, 5);
    const std::size_t observations = random.between(1, 3);
    const Pomdp model =
        random.model(states, observations, 3, seed % 2 == 0 ? random.discount() : 1);
    const FrequencyEquations found = frequency_equations(model);
    const Policy policy = random.policy(model);
    const Evaluation direct = evaluate(model, policy);
    const Vector point = frequency_point(found, direct.law, state_policy(model, policy));
    REQUIRE(all_vanish(found.linear, point));
    REQUIRE(passes_conditions(found, point));
    REQUIRE(value_of(found.reward, point) == direct.reward);

    const Matrix seeing = random.policy(model.fully_observed());
    const Vector law = evaluate(model.fully_observed(), seeing).law;
    const bool positive = *std::ranges::min_element(law) > 0;
    if (found.description == FrequencyDescription::equations_only) continue;
    if (found.description == FrequencyDescription::exact_if_positive && !positive) continue;
    const bool passes = passes_conditions(found, frequency_point(found, law, seeing));
    REQUIRE(passes == is_representable(model, law, seeing));
    rejected += passes ? 0 : 1;
  }
  CHECK(rejected > 20);
}

}  // namespace pomgeo
