// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/model/families.hpp>

#include "solve/models.hpp"

namespace pomgeo {
namespace {

const char* const switching = R"({"observation": [[1], [1]], "start": [1, 0], "discount": "1/2",
  "transition": [[[0, 1], [1, 0]], [[0, 1], [1, 0]]], "reward": [[1, 0], [0, 1]]})";

Optima optima_of(const Pomdp& model) { return *solve(model, {.all_optima = true}).optima; }

}  // namespace

TEST_CASE("one state with reward 1 and discount 99/100 earns 100") {
  CHECK(test::rational_optimum(test::model_of(
            R"({"transition": [[[1]]], "reward": [[1]], "discount": 0.99})")) == 100);
}

TEST_CASE("an average-reward MDP leaves for the absorbing state that pays") {
  const Solution solution = test::proved_optimum(test::model_of(R"({"start": [1, 0],
    "transition": [[[1, 0], [0, 1]], [[0, 1], [0, 1]]], "reward": [[0, 0], [1, 1]]})"));
  CHECK(solution.value.lower() == 1);
  CHECK(solution.policy[0][1].lower() == 1);
}

TEST_CASE("an MDP with an unavailable action is solved from each start") {
  const std::string tables = R"({"transition": [[["1/2", "1/2"], [0, 1]], [[0, 1], null]],
    "reward": [[5, 10], [-1, 0]], "discount": "19/20", "start": )";
  CHECK(test::rational_optimum(test::model_of(tables + "[1, 0]}")) == Rational(-60, 7));
  CHECK(test::rational_optimum(test::model_of(tables + "[0, 1]}")) == -20);
}

TEST_CASE("randomising beats every deterministic policy") {
  const Pomdp model = test::model_of(switching);
  const Solution solution = test::proved_optimum(model);
  CHECK(solution.value.lower() == Rational(9, 8));
  CHECK(solution.policy[0][0].lower() == Rational(3, 4));
  CHECK(test::rational_optimum(model, {.max_stochasticity = 0}) == 1);
  CHECK(test::rational_optimum(model, {.support = Support{{1}}}) == 0);
  CHECK_THROWS_AS((void)solve(model, {.support = Support{{2}}}), InputError);
}

TEST_CASE("an optimum on a face is found although the reward rises away from it") {
  const Solution solution = test::proved_optimum(test::model_of(R"({"observation": [[1], [1]],
    "start": [1, 0], "transition": [[[1, 0], [0, 1]], [[0, 1], [0, 1]]], "reward": [[1, 0], [0, 0.5]]})"));
  CHECK(solution.value.lower() == 1);
  CHECK(solution.policy[0][0].lower() == 1);
}

TEST_CASE("a start that splits between two classes earns their mean") {
  CHECK(test::rational_optimum(test::model_of(R"({"observation": [[1], [1]],
    "transition": [[[1, 0], [1, 0]], [[0, 1], [0, 1]]], "reward": [[0, 0], [1, 1]]})")) ==
        Rational(1, 2));
}

TEST_CASE("an irrational optimum is proved with one recurrent class, and with two") {
  const Solution one = test::proved_optimum(test::model_of(R"({"observation": [[1], [1]],
    "transition": [[[0, 1], [1, 0]], [[0, 1], [0.5, 0.5]]], "reward": [[1, 0], [0, 0]]})"));
  CHECK(one.value.polynomial() == IntegerPolynomial{1, -6, 1});
  CHECK(one.policy[0][0].decimal(10) == "0.4142135624");
  const Solution two = test::proved_optimum(test::model_of(R"({"observation": [[1], [1], [1]],
    "start": [0.5, 0, 0.5], "reward": [[1, 0], [0, 0], [1, 1]],
    "transition": [[[0, 1, 0], [1, 0, 0]], [[0, 1, 0], [0.5, 0.5, 0]], [[0, 0, 1], [0, 0, 1]]]})"));
  CHECK(compare(two.value, one.value.affine(Rational(1, 2), Rational(1, 2))) == 0);
}

TEST_CASE("a discount very near 1 is solved") {
  const Rational discount(999'999, 1'000'000);
  const Real value = test::proved_optimum(test::data_model("maze").with_criterion(
                                              Criterion::from_discount(discount)))
                         .value;
  CHECK(value.to_double() * 1e-6 == doctest::Approx(0.0573451298).epsilon(1e-5));
}

TEST_CASE("optima are counted") {
  CHECK(optima_of(reset_chain(1, 3)).policies.size() == 1);
  CHECK(optima_of(test::data_model("maze")).count == Optima::Count::finite);
  CHECK(optima_of(test::data_model("maze")).policies.size() == 1);
  // Keeping the state pays, so always playing either action is best.
  PomdpData keeping = test::model_of(switching).data();
  keeping.reward = {{0, 1}, {1, 0}};
  keeping.start = {Rational(1, 2), Rational(1, 2)};
  const Optima two = optima_of(Pomdp(keeping));
  CHECK(two.count == Optima::Count::finite);
  CHECK(two.policies.size() == 2);
  keeping.reward = {{1, 1}, {1, 1}};
  CHECK(optima_of(Pomdp(keeping)).count == Optima::Count::infinite);
}

TEST_CASE("optima that end in different classes are distinct, in either order") {
  for (const std::string first : {"[[0, 1, 0], [0, 0.5, 0.5]]", "[[0, 0.5, 0.5], [0, 1, 0]]"}) {
    const Pomdp model = test::model_of(
        R"({"start": [1, 0, 0], "reward": [[0, 0], [1, 1], [1, 1]], "transition": [)" + first +
        ", [[0, 1, 0], [0, 1, 0]], [[0, 0, 1], [0, 0, 1]]]}");
    CHECK(solve(model, {.max_stochasticity = 0, .all_optima = true}).optima->policies.size() == 2);
  }
}

TEST_CASE("actions that are alike wherever the optimum goes give one optimum") {
  const Optima optima = optima_of(test::fault_model("alike-actions"));
  CHECK(optima.count == Optima::Count::finite);
  CHECK(optima.policies.size() == 1);
}

TEST_CASE("a segment whose inner points all end in one class is not infinitely many optima") {
  // Staying and leaving both earn 1, and every mixture leaves in the end.
  const Pomdp model = test::model_of(R"({"start": [1, 0], "reward": [[1, 1], [1, 1]],
    "transition": [[[1, 0], [0, 1]], [[0, 1], [0, 1]]]})");
  CHECK(optima_of(model).count != Optima::Count::infinite);
}

TEST_CASE("an optimum behind many states is isolated") {
  // The model of `switching`, behind a corridor that costs a factor of 1/2 a step.
  PomdpData data = test::model_of(switching).data();
  data.observations.emplace_back("corridor");
  data.states = numbered(130);
  data.reward.resize(130, Vector(2));
  data.sensor.resize(130, {{1, 1}});
  for (std::size_t w = 2; w < 130; ++w)
    data.transition.emplace_back(2, SparseRow{{w == 2 ? 0 : w - 1, 1}});
  data.start = Vector(130);
  data.start[0] = data.start[129] = Rational(1, 2);
  CHECK(test::rational_optimum(Pomdp(data)) == Rational(9, 16) * (1 + power(2, -128)));
}

TEST_CASE("a certificate that misses its gap does not finish, and says why") {
  const Solution asked =
      solve(test::model_of(switching), {.gap = power(10, -25), .certificate = true});
  CHECK(!asked.finished);
  CHECK(asked.certificate_obstacle.find("no closer") != std::string::npos);
  const Solution late = solve(reset_chain(1, 3), {.certificate = true, .deadline = Deadline(0)});
  CHECK(late.certificate_obstacle == "the time limit was reached");

  // The penalty puts the other rewards below what doubles resolve.
  const Pomdp penalised =
      test::model_of(R"({"discount": "1/2", "reward": [[1, 0, -1e20], [0, 3, 0]],
    "transition": [[[0, 1], [1, 0], [1, 0]], [[0, 1], [1, 0], [1, 0]]]})");
  const Solution weak = test::proved_optimum(penalised, {.certificate = true});
  const Rational gap = weak.certificate->bound - weak.certificate->value;
  CHECK(weak.finished == (gap <= weak.value.lower() * power(10, -9)));
}

TEST_CASE("a certificate reaches its gap where the chain falls apart") {
  const Solution solution = solve(test::fault_model("weak-certificate"), {.certificate = true});
  CHECK(solution.finished);
  CHECK(solution.certificate->value == Rational(1, 2));
  CHECK(solution.certificate->bound >= Rational(1, 2) * (1 - power(10, -9)));
}

TEST_CASE("the bound of an optimum is the optimum, with a certificate too") {
  const Solution solution =
      test::proved_optimum(test::fault_model("zero-optimum"), {.certificate = true});
  CHECK(solution.finished);
  CHECK(solution.bound == 0);
}

TEST_CASE("a run that has no time gives an honest enclosure") {
  const Pomdp model = reset_chain(1, 5);
  const Solution solution = solve(model, {.deadline = Deadline(0)});
  CHECK(solution.status == SolveStatus::enclosed);
  CHECK(!solution.finished);
  CHECK(solution.value.upper() < Rational(26, 100'000));
  CHECK(solution.bound > Rational(25, 100'000));
}

TEST_CASE("the answer is the same on any number of threads") {
  for (const std::optional<Rational>& gap :
       {std::optional<Rational>(), std::optional(power(10, -6))}) {
    const Solution one = solve(reset_chain(1, 4), {.gap = gap, .threads = 1});
    const Solution three = solve(reset_chain(1, 4), {.gap = gap, .threads = 3});
    CHECK(one.finished);
    CHECK(one.nodes == three.nodes);
    CHECK(one.bound == three.bound);
    CHECK(one.value.lower() == three.value.lower());
  }
}

}  // namespace pomgeo
