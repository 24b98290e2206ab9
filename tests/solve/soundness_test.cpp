// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/checker/checker.hpp>

#include "solve/models.hpp"

namespace pomgeo {
namespace {

// Guards against a hang only: an enclosure passes every check too.
Deadline ample() { return Deadline(5); }

// Random policies, and ones near the reported policy, where a slightly wrong bound would show.
std::vector<Policy> rivals(const Pomdp& model, const Solution& solution, test::Random& random) {
  std::vector<Policy> policies;
  for (int i = 0; i < 8; ++i) {
    Policy policy = random.policy(model);
    const Rational share = i < 4 ? Rational(1) : power(10, 4 - 2 * i);
    for (std::size_t s = 0; s < policy.size(); ++s) {
      Vector near;
      for (const Real& x : solution.policy[s]) near.emplace_back(x.to_double());
      const Rational total = sum(near);
      for (std::size_t a = 0; a < near.size(); ++a)
        policy[s][a] = share * policy[s][a] + (1 - share) * near[a] / total;
    }
    policies.push_back(std::move(policy));
  }
  return policies;
}

Rational best_deterministic(const Pomdp& model, Indices& choice) {
  if (choice.size() == model.observation_count())
    return expected_reward(model, deterministic_policy(model, choice));
  std::optional<Rational> best;
  for (const std::size_t a : model.actions_on(choice.size())) {
    choice.push_back(a);
    const Rational value = best_deterministic(model, choice);
    if (!best || test::preference(model, value, *best) > 0) best = value;
    choice.pop_back();
  }
  return *best;
}

}  // namespace

TEST_CASE("no exactly evaluated policy beats the bound, and nearly every model is solved") {
  const auto seeds = test::seeds(2000);
  std::size_t optimal = 0;
  for (const auto seed : seeds) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = test::small_model(random);
    const Solution solution = solve(model, {.assume_theorems = seed % 2 == 0,
                                            .polynomials = seed % 8 == 0,
                                            .deadline = ample(),
                                            .threads = 1});
    optimal += solution.status == SolveStatus::optimal ? 1 : 0;
    for (const Policy& policy : rivals(model, solution, random))
      REQUIRE(test::preference(model, expected_reward(model, policy), solution.bound) <= 0);
    REQUIRE(test::preference(model, solution.value.lower(),
                             solution.fully_observed_value->lower()) <= 0);
  }
  CHECK(optimal >= seeds.size() * 97 / 100);
}

TEST_CASE("certificates check, and enclose the optimum found without the theorems") {
  for (const auto seed : test::seeds(1000)) {
    CAPTURE(seed);
    test::Random random{seed + 5000};
    const Pomdp model = test::small_model(random);
    SolveOptions options{.fully_observed = false, .polynomials = false, .threads = 1};
    if (seed % 3 == 0) options.max_stochasticity = random.below(3);
    if (seed % 5 == 0) options.support = support_of(random.policy(model));
    SolveOptions certified = options;
    certified.gap = power(10, -7);
    certified.certificate = true;
    certified.deadline = Deadline(0.1);
    const Certificate certificate = *solve(model, certified).certificate;
    REQUIRE_NOTHROW(check_certificate(model, certificate));

    options.assume_theorems = false;
    options.deadline = ample();
    const Solution plain = solve(model, options);
    REQUIRE(test::preference(model, certificate.value, plain.bound) <= 0);
    REQUIRE(test::preference(model, plain.value.lower(), certificate.bound) <= 0);
    REQUIRE(stochasticity(support_of(plain.policy)) <=
            options.max_stochasticity.value_or(SIZE_MAX));
  }
}

TEST_CASE("the best deterministic policy is the one that trying them all finds") {
  for (const auto seed : test::seeds(300)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = test::small_model(random, 6);
    Indices choice;
    REQUIRE(test::rational_optimum(model, {.max_stochasticity = 0}) ==
            best_deterministic(model, choice));
    if (model.state_count() > 4) continue;
    const Pomdp mdp = model.fully_observed();
    REQUIRE(test::rational_optimum(mdp) == best_deterministic(mdp, choice));
  }
}

}  // namespace pomgeo
