// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/read/model_file.hpp>

#include <numeric>
#include <set>

#include "polytope/samples.hpp"
#include "support/files.hpp"

namespace pomgeo {
namespace {

Pomdp listed_model(const std::string& name) {
  return read_model(test::data_path(name)).for_policies();
}

// Rows with the given number of successors, over denominators of exactly `bits` bits.
Pomdp model_with_bits(test::Random& random, std::size_t states, std::size_t successors,
                      std::size_t bits, const Rational& discount) {
  PomdpData data = random.model(states, 1, 2, discount).data();
  gmp_randclass numbers(gmp_randinit_mt);
  numbers.seed(random.below(1000));
  for (std::vector<SparseRow>& rows : data.transition) {
    for (SparseRow& row : rows) {
      const Integer scale = (Integer(1) << bits) - numbers.get_z_bits(bits / 2);
      row.clear();
      while (row.size() + 1 < successors)
        row.push_back(
            {random.below(states), ratio(numbers.get_z_range(scale / successors), scale)});
      row.push_back({random.below(states), 1 - sum(row)});
      row = merged(row);
    }
  }
  return Pomdp(std::move(data));
}

TEST_CASE("the listings of Examples 4, 10 and 14") {
  const Rational third = ratio(1, 3);
  const Rational half = ratio(1, 2);
  CHECK(points_of(list_vertices(Polytope::j(listed_model("example4.json")))) ==
        Matrix{{1, 0, 0, 0}, {0, third, 2 * third, 0}, {0, third, 0, 2 * third}});
  CHECK(points_of(list_vertices(Polytope::g(listed_model("example4.json")))) ==
        Matrix{{1, 0, 1, 0}, {0, 1, 0, 1}});
  CHECK(points_of(list_vertices(Polytope::g(listed_model("example10.json")))) ==
        Matrix{{1, 0, 1, 0, 1, 0}, {1, 0, 1, 0, 0, 1}, {0, 1, 0, 1, 1, 0}, {0, 1, 0, 1, 0, 1}});
  CHECK(points_of(list_vertices(Polytope::kirchhoff(2))) ==
        Matrix{{1, 0, 0, 0}, {0, half, half, 0}, {0, 0, 0, 1}});
  CHECK(count_vertices(Polytope::g(listed_model("prop9-hexagon.json"))) == 6);
}

TEST_CASE("the search and the formula agree on the number of cycles") {
  const Indices counts{1, 3, 8, 24, 89, 415, 2372, 16072, 125673};
  for (std::size_t states = 1; states <= counts.size(); ++states) {
    const Polytope xi = Polytope::kirchhoff(states);
    CHECK(kirchhoff_vertex_count(states) == counts[states - 1]);
    CHECK(count_vertices(xi, {1, 2}) + count_vertices(xi, {2, 2}) == counts[states - 1]);
    CHECK(xi.dimension() == states * (states - 1));
  }
  CHECK(kirchhoff_vertex_count(11) == 10976184);
  CHECK(test::sorted_points(Polytope::kirchhoff(1)) == Matrix{{1}});
}

TEST_CASE("every listing equals what the definition gives") {
  for (const auto seed : test::seeds(600)) {
    CAPTURE(seed);
    const test::Sample sample(seed, 5);
    const Matrix expected = sample.expected_vertices();
    REQUIRE(test::sorted_points(sample.polytope) == expected);
    REQUIRE(count_vertices(sample.polytope) == expected.size());
    REQUIRE(sample.polytope.dimension() == affine_dimension(expected));
  }
}

TEST_CASE("with many dependent columns, G has the vertices that its hull has") {
  for (const auto seed : test::seeds(6)) {
    CAPTURE(seed);
    test::Random random{seed};
    const std::size_t actions = 2 + seed % 2;
    const std::size_t observations = actions == 2 ? 6 : 4;
    PomdpData data = guessing_game(actions).data();
    data.observations = numbered(observations);
    for (SparseRow& row : data.sensor) row = sparse(random.distribution(observations));
    const Pomdp model(data);
    REQUIRE(test::sorted_points(Polytope::g(model)) ==
            extreme_points(test::policy_images(model, Policy(observations))));
  }
}

TEST_CASE("a vertex of J has the law and the reward of its policy") {
  for (const auto seed : test::seeds(100)) {
    CAPTURE(seed);
    const test::Sample sample(6 * seed + 1, 5);
    for (const Vertex& vertex : list_vertices(sample.polytope)) {
      PomdpData data = sample.model.fully_observed().data();
      if (!data.criterion.is_discounted())
        data.start = dense({{vertex.steps[0].from, 1}}, data.states.size());
      const Pomdp mdp(data);
      Policy policy = uniform_policy(mdp);
      for (const auto& [w, a] : vertex.steps) policy[w] = dense({{a, 1}}, mdp.action_count());
      const Evaluation evaluation = evaluate(mdp, policy);
      REQUIRE(vertex.reward == evaluation.reward);
      REQUIRE(sparse(evaluation.law).size() == vertex.steps.size());
      for (const auto& [w, a] : vertex.steps)
        REQUIRE(vertex.point[w * mdp.action_count() + a] == evaluation.law[w]);
    }
  }
}

TEST_CASE("numbers on both sides of one and two machine words, and of 100 digits, are right") {
  for (const std::size_t bits :
       {12, 15, 16, 20, 21, 30, 31, 32, 41, 42, 62, 63, 64, 65, 127, 128, 333}) {
    for (const auto seed : test::seeds(12)) {
      CAPTURE(bits);
      CAPTURE(seed);
      test::Random random{seed};
      const Rational discount = seed % 3 == 0 ? ratio(1, 2) : 1;
      const Pomdp model = model_with_bits(random, 1 + seed % 4, 2 + seed % 5, bits, discount);
      REQUIRE(test::sorted_points(Polytope::j(model)) == enumerate_vertices(j_system(model)));
    }
  }
}

TEST_CASE("classes of many states give distinct solutions of the equations") {
  for (const std::size_t states : {12, 30, 40, 70}) {
    const Pomdp model = random_model({.states = states, .successors = 3}, 1);
    const Matrix points = points_of(list_vertices(Polytope::j(model), {.limit = 20}));
    CHECK(std::set<Vector>(points.begin(), points.end()).size() == 20);
    for (const AffineForm& equation : j_system(model).equations)
      for (const Vector& point : points) REQUIRE(equation.at(point) == 0);
  }
}

TEST_CASE("the start decides which states a discounted J reaches") {
  const auto count_from = [](const std::string& start) {
    const std::string text =
        R"({"transition": [[[1,0],[0,1]], [[0,1],[0,1]]], "discount": 0.5, "start": )" + start +
        "}";
    return count_vertices(Polytope::j(parse_model(text, "test").for_dynamics()));
  };
  CHECK(count_from("[1, 0]") == 3);
  CHECK(count_from(R"(["0.999999999999999999999999999999", "1e-30"])") == 4);
}

TEST_CASE("permuting states, observations and actions permutes the vertices") {
  for (const auto seed : test::seeds(200)) {
    CAPTURE(seed);
    test::Sample sample(3 * seed + 1 + seed % 2, 5);
    if (sample.kind != PolytopeKind::j && sample.kind != PolytopeKind::g) continue;
    const PomdpData& old = sample.model.data();
    const auto shuffled = [&](const Names& names) {
      Indices order(names.size());
      std::iota(order.begin(), order.end(), 0);
      sample.random.shuffle(order);
      return order;
    };
    const auto renamed = [](SparseRow row, const Indices& order) {
      for (SparseEntry& term : row) term.index = order[term.index];
      return merged(row);
    };
    const Indices state = shuffled(old.states);
    const Indices action = shuffled(old.actions);
    const Indices observation = shuffled(old.observations);
    PomdpData data = old;
    data.reward = zero_matrix(state.size(), action.size());
    Indices coordinate;
    for (std::size_t w = 0; w < state.size(); ++w) {
      data.start[state[w]] = old.start[w];
      data.sensor[state[w]] = renamed(old.sensor[w], observation);
      for (std::size_t a = 0; a < action.size(); ++a) {
        data.transition[state[w]][action[a]] = renamed(old.transition[w][a], state);
        coordinate.push_back(state[w] * action.size() + action[a]);
      }
    }
    Matrix expected = test::sorted_points(sample.polytope);
    for (Vector& point : expected) point = dense(renamed(sparse(point), coordinate), point.size());
    std::ranges::sort(expected);
    REQUIRE(test::sorted_points(Polytope::of(sample.kind, Pomdp(data))) == expected);
  }
}

TEST_CASE("shards are disjoint, keep the order and cover the listing") {
  std::vector<Polytope> polytopes{Polytope::kirchhoff(7),
                                  Polytope::j(random_model({.states = 8, .successors = 2}, 3))};
  for (const auto seed : test::seeds(30)) polytopes.push_back(test::Sample(seed).polytope);
  for (const Polytope& polytope : polytopes) {
    const std::vector<Vertex> whole = list_vertices(polytope);
    for (const std::size_t shards : {2, 7}) {
      std::vector<int> hits(whole.size());
      for (std::size_t shard = 1; shard <= shards; ++shard) {
        const std::vector<Vertex> part = list_vertices(polytope, {shard, shards});
        REQUIRE(count_vertices(polytope, {shard, shards}) == part.size());
        if (whole.size() > 1000) CHECK(part.size() * shards < 2 * whole.size());
        auto at = whole.begin();
        for (const Vertex& vertex : part) {
          at = std::ranges::find(at, whole.end(), vertex.steps, &Vertex::steps);
          REQUIRE(at != whole.end());
          REQUIRE(at->point == vertex.point);
          ++hits[at - whole.begin()];
        }
      }
      REQUIRE(hits == std::vector<int>(whole.size(), 1));
    }
  }
}

TEST_CASE("astronomical listings are refused unless they are limited") {
  const Pomdp sparse_model = random_model({.states = 60, .successors = 2}, 1);
  const Pomdp dense_model = random_model({.states = 40}, 1);
  for (const Polytope& polytope :
       {Polytope::kirchhoff(13), Polytope::j(sparse_model), Polytope::j(dense_model),
        Polytope::kirchhoff(sparse_model), Polytope::g(dense_model.fully_observed())}) {
    CHECK_THROWS_AS(VertexIterator{polytope}, InputError);
    CHECK(list_vertices(polytope, {.limit = 3}).size() == 3);
    CHECK(VertexIterator(polytope, {.any_size = true}).next());
  }
  CHECK(count_vertices(Polytope::j(dense_model)) == power(3, 40));
  CHECK_THROWS_AS((void)count_vertices(Polytope::j(sparse_model)), InputError);
  CHECK_THROWS_AS((void)count_vertices(Polytope::kirchhoff(12), {1, 2}, Deadline(0)), Stopped);
  CHECK_THROWS_AS(VertexIterator(Polytope::kirchhoff(2), {3, 2}), InputError);
}

TEST_CASE("a symbolic theta gives the listing of any theta put in its place") {
  for (const auto seed : test::seeds(100)) {
    CAPTURE(seed);
    const test::Sample sample(6 * seed + 3 + seed % 2);
    const Polytope symbolic = Polytope::of(sample.kind, sample.model);
    const PolytopeLabels& labels = symbolic.labels();
    Vector values;
    for (const auto& [s, a] : labels.theta_variables) values.push_back(sample.theta[s][a]);
    std::vector<Vertex> vertices = list_vertices(symbolic);
    const std::size_t width = labels.columns.size();
    for (Vertex& vertex : vertices)
      for (const Step& step : vertex.steps)
        for (std::size_t i = step.from * width; i < (step.from + 1) * width; ++i)
          vertex.point[i] += dot(labels.theta_terms[i], values);
    REQUIRE(points_of(vertices) == points_of(list_vertices(sample.polytope)));
  }
}

}  // namespace
}  // namespace pomgeo
