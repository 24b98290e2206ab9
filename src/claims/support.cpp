// SPDX-License-Identifier: GPL-3.0-or-later
#include "claims/support.hpp"

#include <pomgeo/base/error.hpp>

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "polytope/threads.hpp"

namespace pomgeo {

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"holds", "fails", "inapplicable", "undecided"};
  return names.at(static_cast<std::size_t>(verdict));
}

namespace claims {

int orientation(const Pomdp& model) { return model.sense() == Sense::maximise ? 1 : -1; }

Finding decided(bool holds, std::string if_holds, std::string if_fails, Record evidence) {
  return {holds ? Verdict::holds : Verdict::fails, std::move(holds ? if_holds : if_fails),
          std::move(evidence)};
}

Finding needs_discount() {
  return {Verdict::inapplicable, spelt("The claim needs a discount below 1; --discount sets one.")};
}

Finding too_large(const std::string& cause) {
  return {Verdict::undecided, "Too large for this check: " + cause + "."};
}

Vector gains_ahead(const Pomdp& model, const Evaluation& evaluation, std::size_t w) {
  Vector gains(model.action_count());
  if (!model.is_discounted())
    for (const std::size_t a : model.actions_in(w))
      gains[a] = orientation(model) * dot(model.transition(w, a), evaluation.gain);
  return gains;
}

Vector oriented_action_values(const Pomdp& model, const Evaluation& evaluation, std::size_t w) {
  Vector values = evaluation.action_values[w];
  for (Rational& value : values) value *= orientation(model);
  return values;
}

Policy seeded_policy(const Pomdp& model, Generator& generator) {
  Policy policy = zero_matrix(model.observation_count(), model.action_count());
  for (std::size_t s = 0; s < policy.size(); ++s) {
    // One denominator for all rows keeps a noisy sensor's mixtures short.
    const Indices& actions = model.actions_on(s);
    const Rational unit = ratio(1, 3 * model.action_count());
    for (const std::size_t a : actions) policy[s][a] = unit;
    for (std::size_t given = actions.size(); given < 3 * model.action_count(); ++given)
      policy[s][actions[generator.below(actions.size())]] += unit;
  }
  return policy;
}

Policy policy_under_test(const Pomdp& model, const ClaimOptions& options) {
  Generator generator(options.seed);
  return options.policy ? *options.policy : seeded_policy(model, generator);
}

Policy theta_of(const Pomdp& model, const ClaimOptions& options) {
  return options.theta ? *options.theta : uniform_policy(model);
}

Record describe_theta(const Pomdp& model, const Policy& theta, const Indices& fixed) {
  Support shown(theta.size());
  for (const std::size_t s : fixed) shown[s] = support_of(sparse(theta[s]));
  return describe_pairs(model, model.observations(), shown, theta);
}

Matrix image_without(const Pomdp& model, Policy policy, const Indices& observations) {
  for (const std::size_t s : observations) policy[s] = Vector(model.action_count());
  return state_policy(model, policy);
}

void play_alone(Policy& policy, std::size_t s, std::size_t a) {
  policy[s] = dense({{a, 1}}, policy[s].size());
}

Indices observed_except(const Pomdp& model, const Indices& excluded) {
  Indices observations;
  for (std::size_t s = 0; s < model.observation_count(); ++s)
    if (!model.states_behind(s).empty() && !std::ranges::binary_search(excluded, s))
      observations.push_back(s);
  return observations;
}

void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t)>& task) {
  arena_of(threads).execute([&] {
    tbb::parallel_for(std::size_t{0}, count, std::size_t{1}, task, tbb::simple_partitioner());
  });
}

}  // namespace claims
}  // namespace pomgeo
