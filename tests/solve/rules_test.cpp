// SPDX-License-Identifier: GPL-3.0-or-later
// Each rule of the search on its own, against exact evaluation.
#include <pomgeo/chain/evaluate.hpp>

#include "solve/bound/exact_lifted.hpp"
#include "solve/bound/slopes.hpp"
#include "solve/models.hpp"
#include "solve/presolve/presolve.hpp"
#include "solve/search/explorer.hpp"

namespace pomgeo::solver {
namespace {

Vector variables_of(const Problem& problem, const Policy& policy) {
  Vector point;
  for (const Problem::Block& block : problem.blocks)
    for (Index j = block.first; j < block.first + block.size; ++j)
      point.push_back(policy[block.observation][problem.actions[j]]);
  return point;
}

Node node_around(const Problem& problem, const Vector& point, test::Random& random) {
  Node node(problem, nullptr);
  const Rational size = power(2, -static_cast<long>(random.below(12)));
  for (Index j = 0; j < point.size(); ++j) {
    const Rational below = point[j] - size * random.below(3);
    const Rational above = point[j] + size * random.below(3);
    node.region.enclose(j, std::max<Rational>(below, 0), std::min<Rational>(above, 1));
  }
  REQUIRE(node.region.settle(problem));
  return node;
}

}  // namespace

TEST_CASE("every bound of a region holds at a rational point of it, which trimming keeps") {
  for (const auto seed : test::seeds(3000)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = test::small_model(random, 6);
    const Scale scale(model);
    const Problem problem(model, full_support(model), scale, false, SIZE_MAX, {});
    const Policy policy = random.policy(model);
    const Vector point = variables_of(problem, policy);
    const Evaluation exact = evaluate(model, policy);
    const Rational level = scale.level_of(exact.reward);
    Node node = node_around(problem, point, random);
    Corners corners;
    corners.set(problem, node.region);
    REQUIRE(solve_lifted(problem, scale, corners, false, {}).level >= level);

    const double cutoff = level.get_d() - 0x1p-50 - (seed % 2 == 0 ? 0 : 0.01);
    const Rounding upward(FE_UPWARD);
    REQUIRE(Explorer(problem, scale).examine(node, {cutoff, cutoff, cutoff}, {}) !=
            Outcome::closed);
    REQUIRE(node.bound >= level);
    for (Index j = 0; j < point.size(); ++j)
      REQUIRE((node.region.lower[j] <= point[j] && point[j] <= node.region.upper[j]));
    for (Index w = 0; w < problem.state_count(); ++w) {
      const Rational& occupancy = exact.law[problem.states[w]];
      REQUIRE((node.occupancy.lower[w] <= occupancy && occupancy <= node.occupancy.upper[w]));
    }
  }
}

TEST_CASE("an action that the slopes exclude has an exactly lower gradient") {
  std::size_t excluded = 0;
  for (const auto seed : test::seeds(1500)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = test::small_model(random, 5);
    const Scale scale(model);
    const Problem problem(model, full_support(model), scale, false, SIZE_MAX, {});
    const Policy policy = random.policy(model);
    Node node = node_around(problem, variables_of(problem, policy), random);
    {
      const Rounding upward(FE_UPWARD);
      (void)Explorer(problem, scale).examine(node, {-1, -1, 2}, {});
    }
    const Slopes slopes = examine_slopes(node, {});
    const Evaluation exact = evaluate(model, policy);
    const Support face = node.region.face(problem);
    for (std::size_t s = 0; s < face.size(); ++s) {
      for (const std::size_t a : face[s]) {
        if (std::ranges::count(slopes.face[s], a) != 0) continue;
        ++excluded;
        REQUIRE(std::ranges::any_of(face[s], [&](std::size_t b) {
          return policy[s][b] > 0 &&
                 test::preference(model, exact.gradient[s][b], exact.gradient[s][a]) > 0;
        }));
      }
    }
  }
  CHECK(excluded > 300);
}

TEST_CASE("some face that presolve leaves is as good as any policy") {
  std::size_t reduced = 0;
  for (const auto seed : test::seeds(600)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = test::small_model(random, 3);
    const auto faces = presolve(model, Scale(model), {full_support(model)}, Reductions::all, {});
    if (faces.front().face == full_support(model)) continue;
    ++reduced;
    std::optional<Rational> best;
    for (const ReducedFace& part : faces) {
      const Rational bound =
          solve(model, {.gap = power(10, -6), .support = part.face, .fully_observed = false}).bound;
      if (!best || test::preference(model, bound, *best) > 0) best = bound;
    }
    for (int i = 0; i < 20; ++i)
      REQUIRE(test::preference(model, expected_reward(model, random.policy(model)), *best) <= 0);
  }
  CHECK(reduced > 100);
}

}  // namespace pomgeo::solver
