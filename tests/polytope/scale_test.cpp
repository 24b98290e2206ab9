// SPDX-License-Identifier: GPL-3.0-or-later
// Large sparse models, whose polytopes take the routes that hold no dense matrix.
#include <pomgeo/base/error.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/polytope/faces.hpp>

#include <doctest/doctest.h>

#include "polytope/samples.hpp"

namespace pomgeo {
namespace {

Pomdp sparse_model(std::size_t states, std::size_t observations, std::size_t noise = 1,
                   std::uint64_t seed = 0) {
  return random_model({states, observations, 2, 2, noise}, seed);
}

std::size_t sensor_rank(const Pomdp& model) {
  Matrix sensor;
  for (const SparseRow& row : model.data().sensor)
    sensor.push_back(dense(row, model.observation_count()));
  return rank(sensor);
}

// The first states and observations get the given sensor.
Pomdp with_corner(const Pomdp& model, const std::vector<SparseRow>& corner) {
  PomdpData data = model.data();
  std::ranges::copy(corner, data.sensor.begin());
  return Pomdp(std::move(data));
}

TEST_CASE("G of 2000 observed states is a cube") {
  const Polytope g = Polytope::g(sparse_model(2000, 2000));
  CHECK(count_vertices(g) == Integer(1) << 2000U);
  const LinearSystem system = g.facets();
  CHECK(system.equations.size() == 2000);
  CHECK(system.inequalities.size() == 4000);
  CHECK_THROWS_AS((void)edge_graph(g), InputError);
}

TEST_CASE("G of a sparse noisy sensor has the sensor's rank, and facets that give the policy") {
  std::size_t independent = 0;
  for (const auto seed : test::seeds(16)) {
    CAPTURE(seed);
    const Pomdp model = sparse_model(seed % 4 < 2 ? 60 : 130, 60, 2 + seed % 2, seed);
    const Polytope g = Polytope::g(model);
    REQUIRE(g.dimension() == sensor_rank(model));
    const Policy policy = test::Random(seed).policy(model);
    Vector probabilities;
    for (std::size_t s = 0; s < policy.size(); ++s)
      if (!model.states_behind(s).empty()) probabilities.push_back(policy[s][0]);
    if (g.dimension() < probabilities.size()) continue;
    ++independent;
    Vector point;
    for (const Vector& row : state_policy(model, policy))
      point.insert(point.end(), row.begin(), row.end());
    const LinearSystem system = g.facets();
    REQUIRE(system.equations.size() == point.size() - g.dimension());
    for (const AffineForm& equation : system.equations) REQUIRE(equation.at(point) == 0);
    for (std::size_t k = 0; k < probabilities.size(); ++k) {
      const AffineForm& facet = system.inequalities.at(2 * k);
      REQUIRE(facet.at(point) == probabilities[k] * sum(facet.linear));
    }
  }
  CHECK(independent >= 4);
  CHECK(independent <= 12);
}

TEST_CASE(
    "a dependence in a large sensor is found, and one that holds only modulo 2^61 - 1 is not") {
  // Two states on three observations give a hexagon.
  const Rational half = ratio(1, 2);
  const SparseRow left{{0, half}, {1, half}};
  const Pomdp cube = sparse_model(100, 100);
  const Polytope hexagon = Polytope::g(with_corner(cube, {left, left, {{1, half}, {2, half}}}));
  CHECK(hexagon.dimension() == 99);
  // With one action in the other states, they add no vertex.
  PomdpData data = with_corner(cube, {left, left, {{1, half}, {2, half}}}).data();
  for (std::size_t w = 3; w < 100; ++w) {
    data.transition[w][1].clear();
    data.reward[w][1] = 0;
  }
  CHECK(count_vertices(Polytope::g(Pomdp(std::move(data)))) == 6);

  const Integer large = Integer(1) << 61U;
  const SparseRow near{{0, ratio(large, large + 1)}, {1, ratio(1, large + 1)}};
  CHECK(count_vertices(Polytope::g(with_corner(cube, {left, near}))) == Integer(1) << 100U);
}

TEST_CASE("many states behind three dependent observations give a hexagon") {
  PomdpData data = sparse_model(1500, 3).data();
  const Rational half = ratio(1, 2);
  for (std::size_t w = 0; w < data.sensor.size(); ++w) data.sensor[w] = {{w % 2, half}, {2, half}};
  const Polytope g = Polytope::g(Pomdp(std::move(data)));
  CHECK(f_vector(g) == std::vector<Integer>{6, 6});
  CHECK(g.facets().equations.size() == 2998);
}

TEST_CASE("Xi on a long ring implies the equations of its missing edges") {
  constexpr std::size_t states = 300;
  PomdpData data = sparse_model(states, 1).data();
  for (std::size_t w = 0; w < states; ++w) data.transition[w].assign(2, {{(w + 1) % states, 1}});
  data.transition[0][1] = {{0, 1}};
  const Polytope xi = Polytope::kirchhoff(Pomdp(std::move(data)));
  const CompactFacets facets = xi.compact_facets();
  CHECK(facets.stored.equations.size() == states);
  CHECK(facets.equation_count() == states * states - 1);
  CHECK(facets.stored.inequalities.size() == 2);
  CHECK(edge_graph(xi) == std::vector<Edge>{{0, 1}});
}

TEST_CASE("faces and facets past a limit are refused") {
  const Pomdp model = sparse_model(10'000, 10'000);
  const Polytope simplex = Polytope::f_theta(model, uniform_policy(model));
  CHECK_THROWS_AS((void)f_vector(simplex), InputError);
  CHECK_THROWS_AS((void)edge_graph(simplex), InputError);
  CHECK_THROWS_AS((void)Polytope::kirchhoff(model).facets(), InputError);
}

}  // namespace
}  // namespace pomgeo
