// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/improvement.hpp>

#include <algorithm>

#include "claims/support.hpp"

namespace pomgeo {
namespace {

// Moves all of an action's probability to one that is better in some state and worse in none.
Policy without_dominated_actions(const Pomdp& model, Policy policy, const Matrix& q) {
  for (std::size_t s = 0; s < policy.size(); ++s) {
    const auto beats = [&](std::size_t a, std::size_t b) {
      return std::ranges::any_of(model.states_behind(s), [&](const SparseEntry& state) {
        return claims::orientation(model) * cmp(q[state.index][a], q[state.index][b]) > 0;
      });
    };
    for (const std::size_t a : model.actions_on(s))
      for (const std::size_t b : model.actions_on(s))
        if (beats(a, b) && !beats(b, a)) policy[s][a] += std::exchange(policy[s][b], 0);
  }
  return policy;
}

// What state w wants of the actions: gain if they differ in that, else Q.
Vector preference(const Pomdp& model, const Evaluation& evaluation, std::size_t w,
                  const Indices& played) {
  Vector gains = claims::gains_ahead(model, evaluation, w);
  const auto ties = [&](std::size_t a) { return gains[a] == gains[played.front()]; };
  return std::ranges::all_of(played, ties) ? claims::oriented_action_values(model, evaluation, w)
                                           : gains;
}

// Among k + 1 actions, some direction keeps the total and all k scores but the first. Following
// it the way that does not lower the first ends where one action has left.
void drop_one_action(Vector& row, const Matrix& scores) {
  Indices played = support_of(sparse(row));
  played.resize(scores.size() + 1);
  Matrix kept;
  for (const Vector& score : scores) kept.push_back(entries_at(score, played));
  const Vector rising = std::exchange(kept.front(), Vector(played.size(), 1));
  Vector direction = kernel(kept, played.size()).front();
  if (dot(rising, direction) < 0)
    for (Rational& x : direction) x = -x;
  Vector room;
  for (std::size_t i = 0; i < played.size(); ++i)
    if (direction[i] < 0) room.emplace_back(row[played[i]] / -direction[i]);
  const Rational step = std::ranges::min(room);
  for (std::size_t i = 0; i < played.size(); ++i) row[played[i]] += step * direction[i];
}

}  // namespace

Finding judge_policy_improvement(const Pomdp& model, const Evaluation& before, const Policy& other,
                                 const Vector& other_values) {
  const Matrix by_state = state_policy(model, other);
  const int sign = claims::orientation(model);
  bool assumed = true;
  bool concluded = true;
  Record table = Record::named(Layout::table);
  for (std::size_t w = 0; w < by_state.size(); ++w) {
    const Rational one_step = dot(by_state[w], before.action_values[w]);
    assumed = assumed && sign * cmp(one_step, before.values[w]) >= 0;
    concluded = concluded && sign * cmp(other_values[w], before.values[w]) >= 0;
    table.add(model.states()[w], Record{{"value", before.values[w]},
                                        {"other_for_one_step", one_step},
                                        {"other_value", other_values[w]}});
  }
  Record evidence{{"other_policy", describe_policy(model, other)}, {"states", std::move(table)}};
  if (!assumed)
    return {Verdict::inapplicable, "For one step, the other policy is worse in some state.",
            std::move(evidence)};
  return claims::decided(
      concluded,
      "The other policy is no worse for one step, and no worse for ever, in every state.",
      "The other policy is no worse for one step, yet its value is worse in some state.",
      std::move(evidence));
}

Finding check_policy_improvement(const Pomdp& model, const ClaimOptions& options) {
  if (!model.is_discounted()) return claims::needs_discount();
  Generator generator(options.seed);
  const int attempts = options.policy ? 1 : 8;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Policy policy = options.policy.value_or(claims::seeded_policy(model, generator));
    const Evaluation before = evaluate(model, policy, options.deadline);
    const Policy other = options.other_policy.value_or(
        without_dominated_actions(model, policy, before.action_values));
    if (other == policy && !options.other_policy) continue;
    const auto [chain, reward] = policy_chain(model, other);
    Finding finding = judge_policy_improvement(
        model, before, other, discounted_values(chain, reward, model.discount(), options.deadline));
    finding.evidence = Record{{"policy", describe_policy(model, policy)}}.append(finding.evidence);
    return finding;
  }
  return {
      Verdict::inapplicable,
      spelt("No played action is dominated, so there is no second policy to compare; --policy and "
            "--other-policy name a pair.")};
}

Finding judge_value_identity(const Pomdp& model, const Matrix& laws, const Vector& reward,
                             const Vector& values) {
  const ScaledVector whole_values = scaled(values);
  bool equal = true;
  Table rows;
  for (const Vector& law : laws) {
    const Rational average = dot(law, reward);
    const Rational mean_value = dot(sparse(law), whole_values);
    const Rational total = average / (1 - model.discount());
    equal = equal && mean_value == total;
    rows.emplace_back(
        Record{{"recurrent_class", entries_at(model.states(), support_of(sparse(law)))},
               {"average_reward", average},
               {"mean_value", mean_value},
               {"discounted_average", total}});
  }
  return claims::decided(
      equal, "Under each stationary law, the mean of V is the average reward over 1 - discount.",
      "Under some stationary law, the mean of V is not the average reward over 1 - discount.",
      {{"stationary_laws", std::move(rows)}});
}

Finding check_value_identity(const Pomdp& model, const ClaimOptions& options) {
  if (!model.is_discounted()) return claims::needs_discount();
  const Policy policy = claims::policy_under_test(model, options);
  const auto [chain, reward] = policy_chain(model, policy);
  Finding finding =
      judge_value_identity(model, stationary_laws(chain, options.deadline), reward,
                           discounted_values(chain, reward, model.discount(), options.deadline));
  finding.evidence.add("policy", describe_policy(model, policy));
  return finding;
}

Policy with_fewer_actions(const Pomdp& model, const Policy& policy, const Evaluation& evaluation) {
  Policy result = policy;
  for (std::size_t s = 0; s < policy.size(); ++s) {
    const Indices played = support_of(sparse(policy[s]));
    if (played.size() <= model.states_behind(s).size()) continue;
    Matrix scores;
    for (const SparseEntry& state : model.states_behind(s))
      scores.push_back(preference(model, evaluation, state.index, played));
    if (scores.empty()) scores.emplace_back(model.action_count());
    while (sparse(result[s]).size() > scores.size()) drop_one_action(result[s], scores);
  }
  return result;
}

}  // namespace pomgeo
