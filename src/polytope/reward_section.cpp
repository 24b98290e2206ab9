// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/polytope/reward_section.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace pomgeo {

PolicyAxis policy_axis(const Pomdp& model, std::string_view name) {
  for (std::size_t s = 0; s < model.observation_count(); ++s)
    for (const std::size_t a : model.actions_on(s))
      if (name == model.observations()[s] + ':' + model.actions()[a]) return {s, a};
  throw InputError(
      fmt::format("\"{}\" is not an observation and an action available on it, such as \"{}:{}\"",
                  name, model.observations()[0], model.actions()[model.actions_on(0)[0]]));
}

std::vector<PolicyAxis> default_axes(const Pomdp& model, const Policy& policy) {
  // 0 where it randomises; 1 and 2 where the observation is ambiguous; 3 and 4 elsewhere.
  std::vector<std::pair<int, PolicyAxis>> ranked;
  for (std::size_t s = 0; s < policy.size(); ++s) {
    const std::size_t behind = model.states_behind(s).size();
    if (behind == 0) continue;
    Indices actions = model.actions_on(s);
    const std::size_t played = sparse(policy[s]).size();
    std::ranges::stable_partition(actions, [&](std::size_t a) { return policy[s][a] != 0; });
    for (std::size_t i = 0; i + 1 < actions.size(); ++i)
      ranked.push_back(
          {i + 1 < played ? 0 : (behind > 1 ? 1 : 3) + (i > 0 ? 1 : 0), {s, actions[i]}});
  }
  if (ranked.empty()) throw InputError("this model has only one policy, so no reward to plot");
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  // A second axis is worth its room only if it is of the first one's kind.
  if (ranked.size() == 1 || (ranked[0].first + 1) / 2 != (ranked[1].first + 1) / 2)
    return {ranked[0].second};
  return {ranked[0].second, ranked[1].second};
}

Policy nearby_policy(const RealPolicy& policy) {
  const Rational slack = ratio(1, 1'000'000'000);
  Policy nearby;
  for (const std::vector<Real>& exact : policy) {
    Vector& row = nearby.emplace_back();
    for (const Real& probability : exact) {
      const Rational x = probability.refined(12).upper();
      row.push_back(simplest_between(x * (1 - slack), x * (1 + slack)));
    }
    const Rational missing = 1 - sum(row);
    *std::ranges::max_element(row) += missing;
  }
  return nearby;
}

RewardSection::RewardSection(const Pomdp& model, Policy through, std::vector<PolicyAxis> axes)
    : model_(&model), rest_(std::move(through)), axes_(std::move(axes)) {
  if (axes_.empty() || axes_.size() > 2 || (axes_.size() == 2 && axes_[0] == axes_[1]))
    throw InputError("the reward is plotted over one probability, or over two different ones");
  for (const auto& [s, a] : axes_) rest_.at(s).at(a) = 0;
  for (const PolicyAxis& axis : axes_) {
    const std::size_t s = axis.observation;
    if (sum(rest_[s]) == 0)
      for (const std::size_t a : model.actions_on(s))
        rest_[s][a] = std::ranges::count(axes_, PolicyAxis{s, a}) == 0 ? 1 : 0;
    const Rational total = sum(rest_[s]);
    if (total == 0)
      throw InputError(fmt::format("observation \"{}\" has no other action to take what is left",
                                   model.observations()[s]));
    for (Rational& share : rest_[s]) share /= total;
  }
}

bool RewardSection::is_triangle() const {
  return axes_.size() == 2 && axes_[0].observation == axes_[1].observation;
}

Rational RewardSection::reward_at(const Vector& probabilities, const Deadline& deadline) const {
  deadline.check();
  Policy policy = rest_;
  for (std::size_t i = 0; i < (is_triangle() ? 1 : axes_.size()); ++i) {
    const Rational left = 1 - (is_triangle() ? sum(probabilities) : probabilities[i]);
    for (Rational& share : policy[axes_[i].observation]) share *= left;
  }
  for (std::size_t i = 0; i < axes_.size(); ++i)
    policy[axes_[i].observation][axes_[i].action] = probabilities[i];
  return expected_reward(*model_, policy, deadline);
}

}  // namespace pomgeo
