// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/markov_chain.hpp>

#include <doctest/doctest.h>

#include "support/random.hpp"

namespace pomgeo {
namespace {

Chain chain_from(const Matrix& rows) {
  Chain chain;
  for (const Vector& row : rows) chain.push_back(sparse(row));
  return chain;
}

Chain random_chain(test::Random& random) {
  const std::size_t size = random.between(1, 9);
  const std::size_t most = random.between(1, 3);
  Chain chain;
  for (std::size_t w = 0; w < size; ++w) chain.push_back(sparse(random.distribution(size, most)));
  return chain;
}

Vector after_step(const Vector& law, const Chain& chain) {
  Vector next(law.size());
  for (std::size_t w = 0; w < law.size(); ++w)
    for (const auto& [to, probability] : chain[w]) next[to] += law[w] * probability;
  return next;
}

TEST_CASE("a chain that almost falls apart keeps its exact law") {
  const Rational e = power(10, -30);
  CHECK(stationary_laws(chain_from({{1 - e, e}, {2 * e, 1 - 2 * e}})) ==
        Matrix{{ratio(2, 3), ratio(1, 3)}});
}

TEST_CASE("the limit is a Cesàro limit over all classes") {
  const Rational half = ratio(1, 2);
  const Chain chain = chain_from({{0, half, 0, half}, {0, 0, 1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}});
  CHECK(limit_law(chain, {1, 0, 0, 0}) == Vector{0, ratio(1, 4), ratio(1, 4), half});
  CHECK(recurrent_classes(chain) == std::vector<RecurrentClass>{{{1, 2}, 2}, {{3}, 1}});
}

TEST_CASE("a cycle that leaks is transient") {
  const Chain chain = chain_from({{0, 1, 0}, {ratio(9, 10), 0, ratio(1, 10)}, {0, 0, 1}});
  CHECK(recurrent_classes(chain) == std::vector<RecurrentClass>{{{2}, 1}});
  CHECK(transient_visits(chain, {1, 0, 0}) == Vector{10, 10, 0});
}

TEST_CASE("the period divides every cycle, and a long cycle needs no deep stack") {
  CHECK(recurrent_classes(Graph{{1}, {2}, {3}, {4, 0}, {5}, {0}}).front().period == 2);
  Graph ring(200000);
  for (std::size_t w = 0; w < ring.size(); ++w) ring[w] = {(w + 1) % ring.size()};
  CHECK(recurrent_classes(ring).front().period == ring.size());
}

TEST_CASE("laws and values satisfy their defining equations") {
  for (const auto seed : test::seeds(300)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Chain chain = random_chain(random);
    const Vector start = random.distribution(chain.size());
    const Rational discount = random.discount();
    Vector reward(chain.size());
    for (Rational& r : reward) r = random.number();

    const Vector d = occupancy(chain, start, discount);
    const Vector inflow = after_step(d, chain);
    const Vector v = discounted_values(chain, reward, discount);
    const auto [g, h] = gain_and_bias(chain, reward);
    for (std::size_t w = 0; w < chain.size(); ++w) {
      REQUIRE(d[w] == (1 - discount) * start[w] + discount * inflow[w]);
      REQUIRE(v[w] == reward[w] + discount * dot(chain[w], v));
      REQUIRE(g[w] == dot(chain[w], g));
      REQUIRE(g[w] + h[w] == reward[w] + dot(chain[w], h));
    }
    for (const Vector& law : stationary_laws(chain)) {
      REQUIRE(after_step(law, chain) == law);
      REQUIRE(sum(law) == 1);
      REQUIRE(dot(law, h) == 0);
    }
    REQUIRE(dot(limit_law(chain, start), reward) == dot(start, g));
    REQUIRE(expected_reward(chain, reward, start, {}) == dot(start, g));
    REQUIRE(expected_reward(chain, reward, start, Criterion::from_discount(discount)) ==
            dot(start, v));
  }
}

TEST_CASE("a solve stops at its deadline") {
  const Chain swap = chain_from({{0, 1}, {1, 0}});
  CHECK_THROWS_AS((void)discounted_values(swap, {1, 0}, ratio(1, 2), Deadline(0)), Stopped);
}

}  // namespace
}  // namespace pomgeo
