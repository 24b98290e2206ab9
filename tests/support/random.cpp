// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/random.hpp"

#include <array>
#include <numeric>

namespace pomgeo::test {

std::vector<std::uint64_t> seeds(std::size_t count) {
  std::vector<std::uint64_t> all(count);
  std::iota(all.begin(), all.end(), 1);
  return all;
}

Rational Random::number() {
  const long numerator = static_cast<long>(below(19)) - 9;
  return ratio(numerator, between(1, 4));
}

Vector Random::distribution(std::size_t size, std::size_t most) {
  Vector row(size);
  const std::size_t draws = between(1, std::min(most, 2 * size));
  for (std::size_t i = 0; i < draws; ++i) {
    const std::size_t weight = between(1, 4);
    row[below(size)] += weight;
  }
  const Rational total = sum(row);
  for (Rational& x : row) x /= total;
  return row;
}

Rational Random::discount() {
  const std::array<Rational, 4> choices{Rational(1, 2), Rational(2, 3), Rational(9, 10),
                                        Rational(99, 100)};
  return choices[below(choices.size())];
}

Pomdp Random::model(std::size_t states, std::size_t observations, std::size_t actions,
                    const Rational& discount) {
  PomdpData data;
  data.states = numbered(states);
  data.observations = numbered(observations);
  data.actions = numbered(actions);
  data.criterion = Criterion::from_discount(discount);
  data.start = distribution(states);
  const std::size_t successors = one_in(3) ? SIZE_MAX : between(1, 3);
  const bool noisy = one_in(3);
  const bool tied_rewards = one_in(3);
  // States that share an observation must lack the same action.
  const bool lacks_action = !noisy && actions > 1 && one_in(4);
  for (std::size_t w = 0; w < states; ++w) {
    data.sensor.push_back(sparse(distribution(observations, noisy ? 3 : 1)));
    data.transition.emplace_back(actions);
    data.reward.emplace_back(actions);
    for (std::size_t a = 0; a < actions; ++a) {
      if (lacks_action && a == 0 && data.sensor[w].front().index == 0) continue;
      data.transition[w][a] = sparse(distribution(states, successors));
      data.reward[w][a] = tied_rewards ? Rational(below(2)) : number();
    }
  }
  return Pomdp(std::move(data));
}

Policy Random::policy(const Pomdp& model) {
  Policy result = zero_matrix(model.observation_count(), model.action_count());
  for (std::size_t s = 0; s < result.size(); ++s) {
    const Indices& actions = model.actions_on(s);
    const Vector row = distribution(actions.size());
    for (std::size_t i = 0; i < actions.size(); ++i) result[s][actions[i]] = row[i];
  }
  return result;
}

}  // namespace pomgeo::test
