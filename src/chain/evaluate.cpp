// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/evaluate.hpp>

#include <algorithm>

#include "chain/both.hpp"

namespace pomgeo {
namespace {

// What turns the mean reward under the law into the criterion's reward.
Rational horizon_of(const Pomdp& model) {
  return model.is_discounted() ? Rational(1 / (1 - model.discount())) : Rational(1);
}

// Q times the denominator of V, so that only short denominators meet.
Matrix action_value_numerators(const Pomdp& model, const ScaledVector& values, const Vector& gain) {
  Matrix q = zero_matrix(model.state_count(), model.action_count());
  for (std::size_t w = 0; w < q.size(); ++w) {
    const Rational baseline = gain.empty() ? Rational(0) : Rational(gain[w] * values.denominator);
    for (const std::size_t a : model.actions_in(w))
      q[w][a] = model.reward(w, a) * values.denominator - baseline +
                model.discount() * dot_numerators(model.transition(w, a), values);
  }
  return q;
}

// In one batch, which shares the work of cancelling.
void divide_entries(Matrix& table, const Integer& divisor, const Deadline& deadline) {
  Vector entries;
  for (Vector& row : table) std::ranges::move(row, std::back_inserter(entries));
  ScaledVector quotients = scaled(entries);
  quotients.denominator *= divisor;
  entries = reduced(quotients, deadline);
  auto next = entries.begin();
  for (Vector& row : table)
    for (Rational& x : row) x = std::move(*next++);
}

// [s][a] += scale * sum over w of weights(w) beta(s|w) table[w][a].
void add_by_observation(const Pomdp& model, const ScaledVector& weights, const Matrix& table,
                        const Rational& scale, Matrix& gradient) {
  Matrix totals = zero_matrix(model.observation_count(), model.action_count());
  for (std::size_t w = 0; w < table.size(); ++w) {
    if (weights.numerators[w] == 0) continue;
    for (const std::size_t a : model.actions_in(w)) {
      const Rational term = table[w][a] * weights.numerators[w];
      for (const auto& [s, probability] : model.sensor(w)) totals[s][a] += probability * term;
    }
  }
  const Rational factor = scale / weights.denominator;
  for (std::size_t s = 0; s < totals.size(); ++s)
    for (const std::size_t a : model.actions_on(s)) gradient[s][a] += totals[s][a] * factor;
}

// With several classes, an action also changes which of them the chain ends in.
void add_absorption_term(const Pomdp& model, const Chain& chain, Evaluation& result,
                         const Deadline& deadline) {
  const Vector& gain = result.gain;
  if (std::ranges::adjacent_find(gain, std::not_equal_to{}) == gain.end()) return;
  Matrix change = zero_matrix(model.state_count(), model.action_count());
  for (std::size_t w = 0; w < change.size(); ++w)
    for (const std::size_t a : model.actions_in(w))
      change[w][a] = dot(model.transition(w, a), gain) - gain[w];
  add_by_observation(model, scaled(transient_visits(chain, model.start(), deadline)), change, 1,
                     result.gradient);
}

// The Cesàro limit is analytic wherever I - P keeps its rank, that is, its number of classes.
// Full support has the fewest, and states that no policy reaches do not count.
bool keeps_its_classes(const Pomdp& model, const std::vector<RecurrentClass>& classes) {
  const Graph widest = graph_of(model, full_support(model));
  const Indices reached = reachable(widest, support_of(sparse(model.start())));
  const auto is_reached = [&](const RecurrentClass& closed) {
    return std::ranges::binary_search(reached, closed.states.front());
  };
  return std::ranges::count_if(classes, is_reached) ==
         std::ranges::count_if(recurrent_classes(widest), is_reached);
}

}  // namespace

PolicyChain state_policy_chain(const Pomdp& model, const Matrix& by_state) {
  PolicyChain result{Chain(model.state_count()), Vector(model.state_count())};
  for (std::size_t w = 0; w < by_state.size(); ++w) {
    SparseRow& row = result.chain[w];
    for (const auto& [a, weight] : sparse(by_state[w])) {
      result.reward[w] += weight * model.reward(w, a);
      if (weight == 1) {
        row = model.transition(w, a);
        break;
      }
      SparseRow part = model.transition(w, a);
      for (SparseEntry& item : part) item.value *= weight;
      part.reserve(part.size() + row.size());
      std::ranges::move(row, std::back_inserter(part));
      row = merged(std::move(part));
    }
  }
  return result;
}

PolicyChain policy_chain(const Pomdp& model, const Policy& policy) {
  return state_policy_chain(model, state_policy(model, policy));
}

Graph graph_of(const Pomdp& model, const Support& face) {
  Graph graph(model.state_count());
  for (std::size_t w = 0; w < graph.size(); ++w) {
    std::vector<bool> played(model.action_count());
    for (const SparseEntry& seen : model.sensor(w))
      for (const std::size_t a : face[seen.index]) played[a] = true;
    for (const std::size_t a : model.actions_in(w))
      if (played[a])
        for (const SparseEntry& next : model.transition(w, a)) graph[w].push_back(next.index);
  }
  return graph;
}

Rational expected_reward(const Pomdp& model, const Policy& policy, const Deadline& deadline) {
  const auto [chain, reward] = policy_chain(model, policy);
  return expected_reward(chain, reward, model.start(), model.discount(), deadline);
}

PolicyLaw evaluate_law(const Pomdp& model, const Policy& policy, const Deadline& deadline) {
  const auto [chain, reward] = policy_chain(model, policy);
  Vector law = model.is_discounted() ? occupancy(chain, model.start(), model.discount(), deadline)
                                     : limit_law(chain, model.start(), deadline);
  return {horizon_of(model) * dot(sparse(reward), scaled(law)), recurrent_classes(chain),
          std::move(law)};
}

Evaluation evaluate(const Pomdp& model, const Policy& policy, const Deadline& deadline) {
  const PolicyChain played = policy_chain(model, policy);
  const auto& [chain, reward] = played;
  Evaluation result;
  result.classes = recurrent_classes(chain);
  result.gradient = zero_matrix(model.observation_count(), model.action_count());
  ScaledVector law;
  ScaledVector values;
  const Rational horizon = horizon_of(model);
  if (model.is_discounted()) {
    const auto find_law = [&] {
      law = scaled_occupancy(played.chain, model.start(), model.discount(), deadline);
      result.law = reduced(law, deadline);
    };
    const auto find_values = [&] {
      values = scaled_discounted_values(played.chain, played.reward, model.discount(), deadline);
      result.values = reduced(values, deadline);
    };
    do_both(chain.size(), find_law, find_values);
  } else {
    LongRun solved = long_run(chain, reward, model.start(), deadline);
    result.gain = std::move(solved.gain);
    result.values = std::move(solved.bias);
    result.law = std::move(solved.law);
    law = scaled(result.law);
    values = scaled(result.values);
    add_absorption_term(model, chain, result, deadline);
    result.smooth = keeps_its_classes(model, result.classes);
  }
  result.reward = horizon * dot(sparse(reward), law);
  result.action_values = action_value_numerators(model, values, result.gain);
  add_by_observation(model, law, result.action_values, horizon / values.denominator,
                     result.gradient);
  divide_entries(result.action_values, values.denominator, deadline);
  return result;
}

}  // namespace pomgeo
