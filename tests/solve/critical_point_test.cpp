// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/finish/critical_point.hpp"

#include "solve/models.hpp"

namespace pomgeo::solver {
namespace {

std::optional<CriticalPoint> isolate_in(const std::string& json, const Box& box) {
  const Pomdp model = test::model_of(json);
  const ScaledModel scale(model);
  const Problem problem(scale, full_support(model));
  return isolate(FaceSystem(problem), box, {});
}

Box between(int low, int high) { return {{ratio(low, 1000), ratio(high, 1000)}}; }

// The level is p (1 - p) / (1 + p), whose critical points are the roots of p^2 + 2 p - 1.
const char* const one_peak = R"({"observation": [[1], [1]], "reward": [[1, 0], [0, 0]],
  "transition": [[[0, 1], [1, 0]], [[0, 1], [0.5, 0.5]]]})";

}  // namespace

TEST_CASE("isolate encloses the critical point and its level, in a box that holds the given one") {
  const Box box = between(410, 420);
  const auto found = isolate_in(one_peak, box);
  REQUIRE(found);
  CHECK(found->isolating[0].contains(box[0]));
  const auto [lower, upper] = found->point[0];
  CHECK(lower * (lower + 2) < 1);
  CHECK(upper * (upper + 2) > 1);
  CHECK(upper - lower < power(2, -150));
  // 3 - 2 sqrt(2).
  CHECK(power(3 - found->level.lower, 2) > 8);
  CHECK(power(3 - found->level.upper, 2) < 8);
}

TEST_CASE("isolate refuses a box with several critical points") {
  // Every action pays alike, so the level is constant.
  CHECK(!isolate_in(R"({"observation": [[1], [1]], "reward": [[1, 1], [1, 1]],
    "transition": [[[0, 1], [1, 0]], [[0, 1], [1, 0]]]})",
                    between(410, 420)));
  // The last two actions are remembered, and the level is (p^3 + 4 p (1 - p)^2) / 4. It is
  // critical at 2/5 and at 2/3.
  const std::string cubic = R"({"observation": [[1], [1], [1], [1]],
    "transition": [[[1, 0, 0, 0], [0, 1, 0, 0]], [[0, 0, 1, 0], [0, 0, 0, 1]],
                   [[1, 0, 0, 0], [0, 1, 0, 0]], [[0, 0, 1, 0], [0, 0, 0, 1]]],
    "reward": [[1, 0], [0, 0], [0, 0], [4, 0]]})";
  CHECK(isolate_in(cubic, between(399, 401)).value().point[0].contains({{2, 5}, {2, 5}}));
  CHECK(isolate_in(cubic, between(666, 667)).value().point[0].contains({{2, 3}, {2, 3}}));
  for (int low = 300; low <= 400; low += 20)
    for (int high = 667; high < 1000; high += 50) CHECK(!isolate_in(cubic, between(low, high)));
}

}  // namespace pomgeo::solver
