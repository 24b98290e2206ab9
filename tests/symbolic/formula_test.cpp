// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/symbolic/formula.hpp>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/random.hpp"

namespace pomgeo {
namespace {

Policy policy_inside(const Pomdp& model, const Support& face, test::Random& random) {
  Policy policy = zero_matrix(model.observation_count(), model.action_count());
  for (std::size_t s = 0; s < face.size(); ++s) {
    for (const std::size_t a : face[s]) policy[s][a] = random.between(1, 9);
    const Rational total = sum(policy[s]);
    for (Rational& chance : policy[s]) chance /= total;
  }
  return policy;
}

void require_agreement(const Pomdp& model, const Formula& found, const Policy& policy) {
  const Evaluation direct = evaluate(model, policy);
  REQUIRE(found.value_at(found.reward, policy) == direct.reward);
  for (std::size_t w = 0; w < model.state_count(); ++w)
    REQUIRE(found.value_at(found.law[w], policy) == direct.law[w]);
}

Pomdp small_model(test::Random& random) {
  const std::size_t states = random.between(1, 6);
  const std::size_t observations = random.between(1, 3);
  const std::size_t actions = random.between(1, 3);
  return random.model(states, observations, actions, random.one_in(3) ? random.discount() : 1);
}

}  // namespace

TEST_CASE("a formula agrees with evaluate wherever it says that it holds") {
  std::size_t multichain = 0;
  std::size_t conditional = 0;
  for (const auto seed : test::seeds(500)) {
    CAPTURE(seed);
    test::Random random(seed);
    const Pomdp model = small_model(random);
    const Formula whole = formula(model);
    require_agreement(model, whole, policy_inside(model, whole.face, random));
    multichain += whole.classes.size() > 1 ? 1 : 0;
    conditional += whole.holds_everywhere ? 0 : 1;

    const Policy boundary = random.policy(model);
    const Chain chain = restricted(policy_chain(model, boundary).chain, whole.reachable);
    const bool same_classes = recurrent_classes(chain).size() == whole.classes.size();
    if (whole.holds_everywhere) REQUIRE((model.is_discounted() || same_classes));
    if (whole.holds_everywhere || same_classes) require_agreement(model, whole, boundary);
    require_agreement(model, formula(model, {support_of(boundary), true, {}}), boundary);
  }
  CHECK(multichain > 0);
  CHECK(conditional > 0);
}

TEST_CASE("formulas of models with too many minors agree with evaluate") {
  for (const auto& [states, successors] : {std::pair(17, 0), std::pair(30, 3)}) {
    for (const Rational& discount : {Rational(1), Rational(9, 10)}) {
      RandomModelOptions shape;
      shape.states = states;
      shape.successors = successors;
      shape.observations = 1;
      shape.actions = 2;
      shape.criterion = Criterion::from_discount(discount);
      const Pomdp model = random_model(shape, 1);
      require_agreement(model, formula(model), {{Rational(2, 7), Rational(5, 7)}});
    }
  }
}

TEST_CASE("formulas are right where machine words overflow, in coefficients or in exponents") {
  for (const long digits : {5, 12, 100}) {
    const Pomdp model =
        random_model({}, 2).with_criterion(Criterion::from_discount(1 - power(10, -digits)));
    require_agreement(model, formula(model), uniform_policy(model));
  }
  RandomModelOptions shape;
  shape.states = 3;
  shape.observations = 1;
  shape.actions = 36;
  const Pomdp wide = random_model(shape, 1);
  require_agreement(wide, formula(wide), uniform_policy(wide));
}

TEST_CASE("a formula is in lowest terms") {
  // Each state's weight has the factor p, since only the first action moves.
  const Pomdp model = parse_model(R"({"transition": [[[0,1],[1,0]], [["1/2","1/2"],[0,1]]],
      "observation": [[1],[1]], "reward": [[3,3],[0,0]]})",
                                  "test")
                          .for_policies();
  const Formula found = formula(model);
  CHECK(found.reward == RationalFunction{1, {}});
  CHECK(found.law[1] == RationalFunction{Rational(2, 3), {}});
  CHECK_FALSE(found.holds_everywhere);
}

TEST_CASE("the formula of a reward that jumps does not claim the boundary") {
  const Pomdp model = read_model(test::data_path("sup-not-attained.json")).for_policies();
  CHECK_FALSE(formula(model).holds_everywhere);
  CHECK(formula(reset_chain(1, 3)).holds_everywhere);
}

TEST_CASE("a formula past the limits is refused") {
  CHECK_THROWS_AS((void)formula(reset_chain(101, 3)), InputError);
  CHECK_THROWS_AS((void)formula(reset_chain(2, 3), {{}, true, Deadline(0)}), Stopped);
}

}  // namespace pomgeo
