// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/evaluate.hpp>

#include <doctest/doctest.h>

#include "support/random.hpp"

namespace pomgeo {
namespace {

// Compares each entry of the gradient that is said to exist with a difference quotient.
void check_gradient(const Pomdp& model, const Policy& policy, const Evaluation& result) {
  const Rational step = power(10, -400);
  for (std::size_t s = 0; s < policy.size(); ++s) {
    const std::size_t from = support_of(policy)[s].front();
    for (const std::size_t to : model.actions_on(s)) {
      if (to == from || (!result.smooth && policy[s][to] == 0)) continue;
      Policy moved = policy;
      moved[s][from] -= step;
      moved[s][to] += step;
      const Rational slope = (expected_reward(model, moved) - result.reward) / step;
      REQUIRE(abs(slope - result.gradient[s][to] + result.gradient[s][from]) < power(10, -100));
    }
  }
}

TEST_CASE("the gradient is the slope of the reward, with several classes too") {
  std::size_t rough = 0;
  for (const auto seed : test::seeds(400)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Rational discount = random.one_in(4) ? random.discount() : Rational(1);
    const Pomdp model = random.model(random.between(1, 6), random.between(1, 3), 2, discount);
    const Policy policy = random.policy(model);
    const Evaluation result = evaluate(model, policy);
    REQUIRE(result.reward == expected_reward(model, policy));
    const Matrix by_state = state_policy(model, policy);
    for (std::size_t w = 0; w < by_state.size(); ++w)
      REQUIRE(dot(by_state[w], result.action_values[w]) == result.values[w]);
    check_gradient(model, policy, result);
    rough += result.smooth ? 0 : 1;
  }
  CHECK(rough > 0);
}

}  // namespace
}  // namespace pomgeo
