// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/model/families.hpp>

#include <doctest/doctest.h>

#include <set>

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

TEST_CASE("the reward of a chain that may not be factored is that of its law") {
  for (const auto seed : test::seeds(4)) {
    CAPTURE(seed);
    const Rational discount = seed % 2 == 0 ? ratio(99, 100) : Rational(1);
    const Pomdp model = random_model(
        {.states = 200, .successors = 3, .criterion = Criterion::from_discount(discount)}, seed);
    auto [chain, reward] = policy_chain(model, uniform_policy(model));
    // Rewards that no double holds.
    if (seed > 2)
      for (Rational& x : reward) x = power(10, 400) + x * power(7, seed == 3 ? -400 : 450);
    Budget budget;
    budget.fill = 0;
    REQUIRE_THROWS_AS((void)occupancy(chain, model.start(), ratio(1, 2), budget), TooLarge);
    const Rational expected =
        discount < 1 ? dot(occupancy(chain, model.start(), discount), reward) / (1 - discount)
                     : dot(limit_law(chain, model.start()), reward);
    CHECK(expected_reward(chain, reward, model.start(), Criterion::from_discount(discount),
                          budget) == expected);
  }
}

TEST_CASE("the average over several absorbing classes needs no factors either") {
  const Pomdp model = random_model({.states = 200, .successors = 3}, 1);
  auto [chain, reward] = policy_chain(model, uniform_policy(model));
  for (std::size_t w = 0; w < 3; ++w) chain[w] = {{w, 1}};
  const Rational expected = dot(limit_law(chain, model.start()), reward);
  Budget budget;
  budget.fill = 0;
  CHECK(expected_reward(chain, reward, model.start(), {}, budget) == expected);
  const Real around = reward_enclosure(chain, reward, model.start(), {}, {});
  CHECK(around.lower() <= expected);
  CHECK(expected <= around.upper());
  CHECK(around.upper() - around.lower() < power(10, -12));
}

TEST_CASE("with no time, the reward is enclosed, and with less room, the last parts are left out") {
  using Limit = PartialEvaluation::Limit;
  std::set<EvaluationPart> reached;
  std::size_t narrow = 0;
  for (const auto seed : test::seeds(300)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Rational discount = random.one_in(2) ? random.discount() : Rational(1);
    const Pomdp model = random.model(random.between(1, 6), random.between(1, 3), 2, discount);
    const Policy policy = random.policy(model);
    const Evaluation whole = evaluate(model, policy);

    const PartialEvaluation late = evaluate_within(model, policy, {.deadline = Deadline(0)});
    REQUIRE(late.limit == Limit::time);
    REQUIRE(late.value.lower() <= whole.reward);
    REQUIRE(whole.reward <= late.value.upper());
    narrow += late.value.upper() - late.value.lower() < power(10, -9) ? 1 : 0;

    const auto part = evaluate_within(model, policy, {.most_digits = random.below(200)});
    reached.insert(part.known);
    REQUIRE(part.value.is_rational());
    REQUIRE(part.value.lower() == whole.reward);
    REQUIRE(part.limit == (part.known == EvaluationPart::gradient ? Limit::none : Limit::size));
    if (part.known >= EvaluationPart::law) REQUIRE(part.law == whole.law);
    if (part.known >= EvaluationPart::values) REQUIRE(part.values == whole.values);
    if (part.known == EvaluationPart::gradient) REQUIRE(part.gradient == whole.gradient);
  }
  CHECK(reached.size() == 4);
  CHECK(narrow > 200);
}

TEST_CASE("an interrupt keeps the parts that came before it") {
  const Pomdp model = guessing_game(3);
  const Policy policy = uniform_policy(model);
  std::atomic<bool> interrupt = false;
  const auto on_progress = [&](EvaluationPart part, double /*share*/) {
    interrupt = part == EvaluationPart::gradient;
  };
  const PartialEvaluation result = evaluate_within(
      model, policy,
      {.deadline = Deadline(Deadline::never, &interrupt), .on_progress = on_progress});
  CHECK(result.limit == PartialEvaluation::Limit::interrupt);
  CHECK(result.known == EvaluationPart::values);
  CHECK(result.value.lower() == ratio(-1, 3));
}

}  // namespace
}  // namespace pomgeo
