// SPDX-License-Identifier: GPL-3.0-or-later
#include "checker/region.hpp"

#include <algorithm>

namespace pomgeo::checker {

Region::Region(const Claim& claim, const Face& face)
    : claim_(&claim),
      reached_(face.reached(claim.model)),
      box_(claim, face, reached_),
      least_occupancy_(reached_.size(), 0),
      most_occupancy_(reached_.size(), 1) {
  potential_.bias.resize(reached_.size());
  for (const SparseRow& row : claim.model.data().sensor)
    potential_.baseline.resize(potential_.baseline.size() + row.size());
}

Region Region::split(Step& step) {
  const std::size_t s = step.index(claim_->model.observation_count());
  const std::size_t a = step.index(claim_->model.action_count());
  const Rational at = step.binary();
  Region above = *this;
  above.box_.keep_above(s, a, at);
  box_.keep_below(s, a, at);
  return above;
}

Region::Potential Region::read_potential(Step& step) const {
  Potential potential{step.binary(), Vector(reached_.size()), {}};
  for (std::size_t w = 0; w < reached_.size(); ++w)
    if (reached_[w]) potential.bias[w] = step.binary();
  for (const std::size_t s : box_.seen())
    for (const SparseEntry& w : claim_->model.states_behind(s))
      if (reached_[w.index]) potential.baseline.push_back(step.binary());
  return potential;
}

bool Region::is_empty() {
  for (std::size_t w = 0; w < reached_.size(); ++w)
    if (least_occupancy_[w] > most_occupancy_[w]) return true;
  return !box_.settle();
}

// The most that x times the occupancy of w can be.
Rational Region::weighted(std::size_t w, const Rational& x) const {
  return x * (x > 0 ? most_occupancy_[w] : least_occupancy_[w]);
}

// What each corner on observation s expects, in state w, of reward_weight * reward + discount *
// next.
Vector Region::corner_values(std::size_t w, std::size_t s, const Rational& reward_weight,
                             const Vector& next) const {
  const Pomdp& model = claim_->model;
  Vector by_action(model.action_count());
  for (const std::size_t a : model.actions_on(s))
    by_action[a] =
        reward_weight * claim_->reward[w][a] + model.discount() * dot(model.transition(w, a), next);
  const std::vector<SparseRow>& corners = box_.corners(s);
  Vector values(corners.size());
  Rational term;
  for (std::size_t c = 0; c < corners.size(); ++c)
    for (const auto& [a, share] : corners[c]) values[c] += term = share * by_action[a];
  return values;
}

// Bounds reward_weight * level + state_reward . occupancy. For every potential, that equals
//   gain + (1 - discount) start . bias
//   + the sum over w of occupancy(w) (the mean baseline of w - gain - bias(w))
//   + the sum over s and w of occupancy(w) beta(s|w) (the policy's value in w on s - baseline).
// With each occupancy at its worse end, the part of each s is convex, so largest at a corner.
Rational Region::bound(const Potential& potential, const Rational& reward_weight,
                       const SparseRow& state_reward) const {
  const Pomdp& model = claim_->model;
  Rational total = potential.gain + (1 - model.discount()) * dot(model.start(), potential.bias);
  Vector mean_baseline(reached_.size());
  auto baseline = potential.baseline.begin();
  for (const std::size_t s : box_.seen()) {
    Vector part(box_.corners(s).size());
    for (const auto& [w, weight] : model.states_behind(s)) {
      if (!reached_[w]) continue;
      Vector values = corner_values(w, s, reward_weight, potential.bias);
      const Rational offset = entry(state_reward, w) - *baseline;
      const Rational least = weight * least_occupancy_[w];
      const Rational most = weight * most_occupancy_[w];
      for (std::size_t c = 0; c < part.size(); ++c) {
        values[c] += offset;
        part[c] += values[c] *= values[c] > 0 ? most : least;
      }
      mean_baseline[w] += weight * *baseline++;
    }
    total += std::ranges::max(part);
  }
  for (std::size_t w = 0; w < reached_.size(); ++w)
    if (reached_[w]) total += weighted(w, mean_baseline[w] - potential.gain - potential.bias[w]);
  return total;
}

// Only policies above the bound matter, and for those reward_weight * (level - bound) >= 0.
void Region::narrow_occupancy(Step& step, int sign) {
  const std::size_t w = step.index(reached_.size());
  const Rational end = step.binary();
  const Rational reward_weight = step.binary();
  const Potential potential = read_potential(step);
  require(reached_[w] && reward_weight >= 0,
          "the state is not reachable, or the weight is negative");
  if (is_empty()) return;
  require(
      bound(potential, reward_weight, {{w, sign}}) - reward_weight * claim_->bound <= sign * end,
      "the potential does not prove this end of the occupancy");
  if (sign > 0) most_occupancy_[w] = std::min(most_occupancy_[w], end);
  if (sign < 0) least_occupancy_[w] = std::max(least_occupancy_[w], end);
}

// If every policy has gain >= discount P gain and gain + bias >= reward + discount P bias, then
// the level is at most start . (gain + (1 - discount) bias). Under a discount the gain is zero.
void Region::bound_by_lifting(Step& step) {
  const Pomdp& model = claim_->model;
  Vector gain(reached_.size());
  Vector bias(reached_.size());
  for (std::size_t w = 0; w < reached_.size(); ++w) {
    if (!reached_[w]) continue;
    gain[w] = step.fraction();
    bias[w] = step.fraction();
    require(!model.is_discounted() || gain[w] == 0, "a discounted model has no gain");
  }
  if (is_empty()) return;
  for (std::size_t w = 0; w < reached_.size(); ++w) {
    if (!reached_[w]) continue;
    Rational next_gain;
    Rational next_value;
    for (const auto& [s, weight] : model.sensor(w)) {
      next_gain += weight * std::ranges::max(corner_values(w, s, 0, gain));
      next_value += weight * std::ranges::max(corner_values(w, s, 1, bias));
    }
    require(next_gain <= gain[w] && next_value <= gain[w] + bias[w], "a state can do better");
  }
  most_level_ = std::min<Rational>(
      most_level_, dot(model.start(), gain) + (1 - model.discount()) * dot(model.start(), bias));
}

void Region::close() {
  require(most_level_ <= claim_->bound || is_empty() || bound(potential_, 1, {}) <= claim_->bound,
          "the region is not shown to keep to the bound");
}

}  // namespace pomgeo::checker
