// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/model/families.hpp>

#include <tbb/parallel_for.h>

#include <atomic>

#include "solve/face/upward.hpp"
#include "solve/models.hpp"

namespace pomgeo::solver {

TEST_CASE("the test of the rounding passes only when rounding upward") {
  for (const int direction : {FE_UPWARD, FE_TONEAREST, FE_DOWNWARD, FE_TOWARDZERO}) {
    const Rounding rounding(direction);
    CHECK(rounds_upward() == (direction == FE_UPWARD));
  }
}

TEST_CASE("solve ignores the caller's rounding, and changes that of no thread") {
  // Two classes and 130 states, so that exact bounds run, on two threads.
  PomdpData data = test::fault_model("weak-certificate").data();
  data.states = numbered(130);
  data.reward.resize(130, Vector(2));
  data.sensor.resize(130, {{0, 1}});
  for (std::size_t w = 2; w < 130; ++w) data.transition.emplace_back(2, SparseRow{{w, 1}});
  data.start.resize(130);
  const Solution plain = solve(reset_chain(1, 4));
  {
    const Rounding downward(FE_DOWNWARD);
    CHECK(solve(Pomdp(data), {.gap = power(10, -3)}).value.lower() == Rational(1, 2));
    CHECK(solve(reset_chain(1, 4)).nodes == plain.nodes);
    CHECK(std::fegetround() == FE_DOWNWARD);
  }
  std::atomic<int> directed = 0;
  tbb::parallel_for(0, 100'000, [&](int) { directed += std::fegetround() != FE_TONEAREST; });
  CHECK(directed == 0);
}

}  // namespace pomgeo::solver
