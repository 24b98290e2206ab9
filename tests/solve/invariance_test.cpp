// SPDX-License-Identifier: GPL-3.0-or-later
#include <numeric>

#include "solve/models.hpp"

namespace pomgeo {
namespace {

Indices permutation(test::Random& random, std::size_t size) {
  Indices order(size);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

SparseRow renumbered(SparseRow row, const Indices& to) {
  for (SparseEntry& item : row) item.index = to[item.index];
  return merged(std::move(row));
}

Pomdp permuted(const Pomdp& model, test::Random& random) {
  const Indices state = permutation(random, model.state_count());
  const Indices observation = permutation(random, model.observation_count());
  const Indices action = permutation(random, model.action_count());
  PomdpData data = model.data();
  for (std::size_t w = 0; w < state.size(); ++w) {
    data.start[state[w]] = model.start()[w];
    data.sensor[state[w]] = renumbered(model.sensor(w), observation);
    for (std::size_t a = 0; a < action.size(); ++a) {
      data.reward[state[w]][action[a]] = model.reward(w, a);
      data.transition[state[w]][action[a]] = renumbered(model.transition(w, a), state);
    }
  }
  return Pomdp(std::move(data));
}

Pomdp with_split_action(const Pomdp& model) {
  PomdpData data = model.data();
  data.actions.emplace_back("copy");
  for (auto& rows : data.transition) rows.push_back(rows.back());
  for (Vector& row : data.reward) row.push_back(row.back());
  return Pomdp(std::move(data));
}

Pomdp with_split_observation(const Pomdp& model) {
  PomdpData data = model.data();
  data.observations.emplace_back("copy");
  for (SparseRow& row : data.sensor) {
    if (row.front().index != 0) continue;
    row.push_back({model.observation_count(), row.front().value / 3});
    row.front().value -= row.back().value;
  }
  return Pomdp(std::move(data));
}

Pomdp with_affine_rewards(const Pomdp& model, const Rational& scale, const Rational& shift) {
  PomdpData data = model.data();
  for (Vector& row : data.reward)
    for (Rational& reward : row) reward = scale * reward + shift;
  return Pomdp(std::move(data));
}

}  // namespace

TEST_CASE("permuting or splitting keeps the optimal value, and scaling rewards keeps the policy") {
  for (const auto seed : test::seeds(60)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model =
        seed == 1 ? test::data_model("thm7-tight-u2k2") : random.model(4, 2, 2, random.discount());
    const Solution base = test::proved_optimum(model);
    for (const Pomdp& same :
         {permuted(model, random), with_split_action(model), with_split_observation(model)})
      REQUIRE(compare(test::proved_optimum(same).value, base.value) == 0);
    for (const Pomdp& same : {with_affine_rewards(model, power(10, 30), 0),
                              with_affine_rewards(model, power(10, -30), 0),
                              with_affine_rewards(model, 1, power(10, 30))}) {
      const RealPolicy policy = test::proved_optimum(same).policy;
      for (std::size_t s = 0; s < policy.size(); ++s)
        for (std::size_t a = 0; a < policy[s].size(); ++a)
          REQUIRE(compare(policy[s][a], base.policy[s][a]) == 0);
    }
  }
}

}  // namespace pomgeo
