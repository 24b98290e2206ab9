// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/learn/gpomdp.hpp>

#include <algorithm>
#include <cmath>

namespace pomgeo {
namespace {

/// An action of positive probability, however the row's sum was rounded.
std::size_t draw_action(const double* row, std::size_t count, double chance) {
  std::size_t action = 0;
  for (std::size_t a = 0; a < count && chance >= 0; ++a) {
    if (row[a] > 0) action = a;
    chance -= row[a];
  }
  return action;
}

}  // namespace

Simulator::Simulator(const Pomdp& model)
    : actions_(model.action_count()),
      is_discounted_(model.is_discounted()),
      discount_(model.discount().get_d()),
      start_(lottery(sparse(model.start()))) {
  const Rational horizon = model.criterion().horizon();
  Rational largest;
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    sensor_.push_back(lottery(model.sensor(w)));
    for (std::size_t a = 0; a < actions_; ++a) {
      const Rational reward = model.available(w, a) ? Rational(model.reward(w, a) * horizon) : 0;
      transition_.push_back(lottery(model.transition(w, a)));
      reward_.push_back(reward.get_d());
      largest = std::max<Rational>(largest, abs(reward));
    }
  }
  if (largest != 0 && std::abs(decimal_exponent(largest)) > 250)
    throw InputError("learning needs rewards whose largest size is between 1e-250 and 1e250");
  if (largest != 0) scale_ = largest.get_d();
  if (model.sense() == Sense::minimise) scale_ = -scale_;
}

Simulator::Lottery Simulator::lottery(const SparseRow& law) {
  Lottery outcomes;
  double total = 0;
  for (const auto& [index, chance] : law) outcomes.emplace_back(total += chance.get_d(), index);
  return outcomes;
}

std::size_t Simulator::draw(const Lottery& outcomes, Generator& random) {
  if (outcomes.size() == 1) return outcomes.front().second;
  return std::ranges::upper_bound(outcomes.begin(), outcomes.end() - 1, random.unit(), {},
                                  &Lottery::value_type::first)
      ->second;
}

// The eligibility trace, summed backwards: each step gets the rewards after it, which costs one
// number a step where the trace itself would cost a whole gradient.
GradientEstimate Simulator::estimate(const Doubles& policy, std::size_t steps, double trace,
                                     Generator& random) const {
  struct Step {
    std::size_t pair;
    double reward;
    bool last;
  };
  std::vector<Step> run(steps);
  std::size_t w = draw(start_, random);
  for (Step& step : run) {
    const std::size_t first = draw(sensor_[w], random) * actions_;
    const std::size_t a = draw_action(&policy[first], actions_, random.unit());
    step = {first + a, reward_[w * actions_ + a], is_discounted_ && random.unit() >= discount_};
    w = draw(step.last ? start_ : transition_[w * actions_ + a], random);
  }
  GradientEstimate result{0, Doubles(policy.size())};
  const double share = 1 / static_cast<double>(steps);
  double credit = 0;
  for (std::size_t t = steps; t-- > 0;) {
    credit = run[t].reward * share + (run[t].last ? 0 : trace * credit);
    result.weights[run[t].pair] += credit;
    result.reward += run[t].reward * share;
  }
  return result;
}

}  // namespace pomgeo
