// SPDX-License-Identifier: GPL-3.0-or-later
// Suprema, ridges, ties and numbers of any scale.
#include "solve/strata/strata.hpp"

#include <pomgeo/chain/evaluate.hpp>

#include "solve/models.hpp"

namespace pomgeo::solver {
namespace {

Pomdp averaged(const std::string& name) { return test::fault_model(name).with_criterion({}); }

// The approach at one eps, with its coefficients rounded.
Policy policy_at(const Approach& approach, const Rational& eps) {
  Policy policy;
  for (const std::vector<Weight>& weights : approach) {
    Vector& row = policy.emplace_back();
    for (const auto& [coefficient, exponent] : weights)
      row.emplace_back(coefficient.narrowed(eps).lower() * power(eps, exponent));
    const Rational total = sum(row);
    for (Rational& x : row) x /= total;
  }
  return policy;
}

// Deterministic moves, two observations and three actions: the chain often falls apart.
Pomdp brittle_model(test::Random& random, std::size_t states) {
  PomdpData data = random.model(states, 2, 3, 1).data();
  for (std::size_t w = 0; w < states; ++w) {
    data.sensor[w] = {{w < 2 ? w : random.below(2), 1}};
    for (SparseRow& row : data.transition[w]) row = {{random.below(states), 1}};
  }
  return Pomdp(std::move(data));
}

// Weights of very different sizes, so that it lies near some stratum.
Policy extreme_policy(const Pomdp& model, test::Random& random) {
  Approach approach(model.observation_count(), std::vector<Weight>(model.action_count()));
  for (std::size_t s = 0; s < approach.size(); ++s) {
    for (const std::size_t a : model.actions_on(s))
      approach[s][a] = {Real(Rational(random.below(4))), static_cast<long>(random.below(4))};
    approach[s][model.actions_on(s)[random.below(model.actions_on(s).size())]] = {Real(1), 0};
  }
  return policy_at(approach, power(10, -6));
}

// The strata alone, from the worst possible start.
std::optional<std::vector<Candidate>> by_strata_alone(const ScaledModel& scale) {
  const Problem problem(scale, full_support(scale.model));
  const Node whole(problem);
  return solve_open_faces({&whole}, -1, {}, 1e7);
}

}  // namespace

TEST_CASE("a supremum that is not attained is exact, and comes with an approach") {
  const Pomdp model = test::data_model("sup-not-attained");
  const Solution solution = solve(model, {.all_optima = true});
  REQUIRE(solution.status == SolveStatus::supremum);
  CHECK(solution.finished);
  CHECK(solution.optima->policies.empty());
  CHECK(solution.supremum->value.polynomial() == IntegerPolynomial{-1, 2});
  CHECK(solution.bound == Rational(1, 2));
  CHECK(solution.value.upper() < Rational(1, 2));
  const Rational eps = power(10, -30);
  CHECK(Rational(1, 2) - expected_reward(model, policy_at(solution.supremum->approach, eps)) < eps);
}

TEST_CASE("degenerate models have their exact optima") {
  CHECK(test::rational_optimum(averaged("gap-zero")) == Rational(-1, 2));
  CHECK(test::rational_optimum(test::fault_model("two-policies"), {.max_stochasticity = 0}) == 0);
  CHECK(test::rational_optimum(test::fault_model("rare-win")) == Rational(81, 40'000));
  CHECK(test::rational_optimum(test::fault_model("quadratic")) == Rational(4'715'419, 9'920'000));
  for (const auto& [name, digits] : {std::pair{"penalty", "1.59100"},
                                     {"lobby", "0.171573"},
                                     {"ridge", "0.200503"},
                                     {"flat-discounted", "0.885412"},
                                     {"transient-observation", "1.37697"}}) {
    const Real value = test::proved_optimum(test::fault_model(name)).value;
    CHECK(value.decimal(6) == digits);
    CHECK(value.polynomial().size() == 3);
  }
}

TEST_CASE("a discount of 1 - 1e-30 is solved, and is near the average") {
  const Pomdp model = test::data_model("thm7-two-states-three-actions");
  const Rational leak = power(10, -30);
  const Real value =
      test::proved_optimum(model.with_criterion(Criterion::from_discount(1 - leak))).value;
  CHECK(value.affine(leak, 0).decimal(20) == test::proved_optimum(model).value.decimal(20));
}

TEST_CASE("optima are counted where the chain falls apart") {
  CHECK(solve(averaged("uniqueness"), {.all_optima = true}).optima->policies.size() == 1);
  CHECK(solve(averaged("two-state-mdp"), {.all_optima = true}).optima->count ==
        Optima::Count::finite);
  CHECK(solve(test::fault_model("ridge"), {.all_optima = true}).optima->policies.size() == 1);
}

TEST_CASE("the printed optimum mixes nothing that does not matter") {
  for (const auto seed : test::seeds(150)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = brittle_model(random, 3);
    const Solution solution = solve(model);
    if (solution.status != SolveStatus::optimal) continue;
    // With a deterministic optimum, any mixture that is left must be a simple one.
    if (compare(solution.value, solve(model, {.max_stochasticity = 0}).value) != 0) continue;
    for (const auto& row : solution.policy)
      for (const Real& x : row) REQUIRE((x.is_rational() && x.lower().get_den() <= 3));
  }
}

TEST_CASE("no policy near a stratum beats the answer, and each approach tends to its supremum") {
  std::size_t suprema = 0;
  for (const auto seed : test::seeds(150)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = brittle_model(random, 4);
    const Solution solution = solve(model, {.threads = 1});
    REQUIRE(solution.status != SolveStatus::enclosed);
    const Real& best = solution.supremum ? solution.supremum->value : solution.value;
    for (int i = 0; i < 40; ++i)
      REQUIRE(*compare(Real(expected_reward(model, extreme_policy(model, random))), best) <=
              (solution.supremum ? -1 : 0));
    if (!solution.supremum) continue;
    ++suprema;
    const Rational near =
        expected_reward(model, policy_at(solution.supremum->approach, power(10, -40)));
    REQUIRE(*compare(Real(near + power(10, -30)), best) == 1);
  }
  CHECK(suprema >= 10);
}

TEST_CASE("the strata alone find the optimum that a gap search encloses") {
  std::size_t compared = 0;
  for (const auto seed : test::seeds(200)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = test::small_model(random, 3);
    const ScaledModel scale(model);
    const auto found = by_strata_alone(scale);
    if (!found) continue;
    ++compared;
    const Real value = scale.value_of(found->back().level);
    const Solution around = solve(model, {.gap = power(10, -7), .deadline = Deadline(1)});
    REQUIRE(*compare(value, around.value) * *compare(value, Real(around.bound)) <= 0);
  }
  CHECK(compared >= 150);
}

}  // namespace pomgeo::solver
