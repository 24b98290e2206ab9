// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/learn/gpomdp.hpp>
#include <pomgeo/model/families.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "support/random.hpp"

namespace pomgeo {
namespace {

Doubles random_parameters(const PolicyFamily& family, Generator& random) {
  Doubles theta(parameter_count(family).get_ui());
  for (double& value : theta) value = 2 * random.unit() - 1;
  return theta;
}

/// [j][pair], by central differences.
std::vector<Doubles> numerical_jacobian(SmoothPolicy& smooth, const Doubles& theta) {
  constexpr double step = 1e-5;
  std::vector<Doubles> rows;
  for (std::size_t j = 0; j < theta.size(); ++j) {
    Doubles moved = theta;
    moved[j] += step;
    Doubles& row = rows.emplace_back(smooth.move_to(moved));
    moved[j] -= 2 * step;
    const Doubles& below = smooth.move_to(moved);
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = (row[i] - below[i]) / (2 * step);
  }
  return rows;
}

double inner(const Doubles& x, const Doubles& y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
}

/// By Gram-Schmidt.
std::size_t numerical_rank(std::vector<Doubles> rows) {
  std::vector<Doubles> basis;
  for (Doubles& row : rows) {
    for (const Doubles& known : basis) {
      const double along = inner(row, known) / inner(known, known);
      for (std::size_t i = 0; i < row.size(); ++i) row[i] -= along * known[i];
    }
    if (inner(row, row) > 1e-14) basis.push_back(row);
  }
  return basis.size();
}

Policy exact_policy(const Pomdp& model, const Doubles& table) {
  Policy policy;
  for (auto row = table.begin(); row != table.end(); row += std::ssize(model.actions())) {
    Vector& chances = policy.emplace_back(row, row + std::ssize(model.actions()));
    const Rational total = sum(chances);
    for (Rational& chance : chances) chance /= total;
  }
  return policy;
}

}  // namespace

TEST_CASE("each family's score and dimension agree with finite differences") {
  for (const std::string_view name : family_names) {
    for (const auto seed : test::seeds(12)) {
      CAPTURE(name);
      CAPTURE(seed);
      test::Random random(seed);
      const PolicyFamily family = policy_family(random.model(4, 3, 3), family_kind(name), seed % 4);
      const auto smooth = SmoothPolicy::of(family);
      const Doubles theta = random_parameters(family, random);
      const std::vector<Doubles> jacobian = numerical_jacobian(*smooth, theta);
      CHECK(dimension_of(family).at_least == numerical_rank(jacobian));

      Doubles weights = smooth->move_to(theta);
      Doubles ratios(weights.size());
      for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= ratios[i] = random.unit();
      const Doubles score = smooth->score(weights);
      REQUIRE(score.size() == theta.size());
      for (std::size_t j = 0; j < theta.size(); ++j)
        CHECK(std::abs(score[j] - inner(jacobian[j], ratios)) < 1e-7);
    }
  }
}

TEST_CASE("GPOMDP's estimate approaches the exact gradient") {
  for (const std::string_view name : family_names) {
    for (const Rational& discount : {Rational(1), Rational(2, 3)}) {
      CAPTURE(name);
      CAPTURE(discount);
      const Pomdp model = reset_chain(2, 2).with_criterion(Criterion::from_discount(discount));
      const PolicyFamily family = policy_family(model, family_kind(name), 2);
      const auto smooth = SmoothPolicy::of(family);
      Generator random(7);
      const Doubles theta = random_parameters(family, random);
      const std::vector<Doubles> jacobian = numerical_jacobian(*smooth, theta);
      const Doubles policy = smooth->move_to(theta);
      const Evaluation exact = evaluate(model, exact_policy(model, policy));
      Doubles by_pair;
      for (const Vector& row : exact.gradient)
        for (const Rational& slope : row) by_pair.push_back(slope.get_d());

      const GradientEstimate estimate =
          Simulator(model).estimate(policy, 2'000'000, model.is_discounted() ? 1 : 0.98, random);
      Doubles error = smooth->score(estimate.weights);
      Doubles gradient;
      for (std::size_t j = 0; j < theta.size(); ++j)
        error[j] -= gradient.emplace_back(inner(jacobian[j], by_pair));
      CHECK(std::sqrt(inner(error, error) / inner(gradient, gradient)) < 0.1);
      CHECK(estimate.reward / exact.reward.get_d() == doctest::Approx(1).epsilon(0.03));
    }
  }
}

TEST_CASE("every family learns the reset chain's optimum, for costs too, and repeats by seed") {
  PomdpData costs = reset_chain(1, 2).data();
  costs.sense = Sense::minimise;
  for (Vector& row : costs.reward)
    for (Rational& cost : row) cost *= -power(10, 30);
  LearnOptions options;
  options.iterations = 300;
  options.rate = 0.3;
  options.runs = 2;
  for (const std::string_view name : family_names) {
    for (const Pomdp& model : {reset_chain(1, 2), Pomdp(costs)}) {
      options.spread = 2;
      const PolicyFamily family = policy_family(model, family_kind(name), 1);
      const Learned learned = learn(model, family, options);
      const double unit = model.sense() == Sense::minimise ? -1e30 : 1;
      CHECK(*learned.curve.back().reward / unit > 0.14);
      CHECK(learned.rewards[0] == expected_reward(model, learned.policies[0]));
      CHECK(learned.rewards == learn(model, family, options).rewards);
    }
  }
}

TEST_CASE("learning refuses what it cannot do") {
  const Pomdp model = reset_chain(21, 2);
  CHECK_THROWS_AS((void)learn(model, policy_family(model, FamilyKind::cyclic_mixture, 2)),
                  InputError);
  LearnOptions options;
  options.steps = 0;
  CHECK_THROWS_AS((void)learn(model, policy_family(model, FamilyKind::cyclic, 2), options),
                  InputError);
}

}  // namespace pomgeo
