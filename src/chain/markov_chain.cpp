// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/markov_chain.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include "chain/both.hpp"

namespace pomgeo {
namespace {

enum class Unknown { values, visits };

Indices every_state(const Chain& chain) {
  Indices states(chain.size());
  std::iota(states.begin(), states.end(), 0);
  return states;
}

Indices reached_from(const Chain& chain, const Vector& start) {
  return reachable(graph_of(chain), support_of(sparse(start)));
}

Vector entries_at(const Vector& numbers, const Indices& states) {
  Vector part;
  part.reserve(states.size());
  for (const std::size_t w : states) part.push_back(numbers[w]);
  return part;
}

// I - discount P for values, and its transpose for visits.
std::vector<SparseRow> resolvent_rows(Chain part, const Rational& discount, Unknown unknown) {
  std::vector<SparseRow> rows(part.size());
  if (unknown == Unknown::values) {
    rows = std::move(part);
  } else {
    Indices sizes(part.size(), 1);
    for (const SparseRow& row : part)
      for (const SparseEntry& item : row) ++sizes[item.index];
    for (std::size_t i = 0; i < part.size(); ++i) rows[i].reserve(sizes[i]);
    for (std::size_t i = 0; i < part.size(); ++i)
      for (SparseEntry& item : part[i]) rows[item.index].push_back({i, std::move(item.value)});
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (SparseEntry& item : rows[i]) {
      if (discount != 1) item.value *= discount;
      item.value = -item.value;
    }
    auto diagonal = std::ranges::lower_bound(rows[i], i, {}, &SparseEntry::index);
    if (diagonal == rows[i].end() || diagonal->index != i)
      diagonal = rows[i].insert(diagonal, {i, 0});
    diagonal->value += 1;
  }
  return rows;
}

// Solves x = b + discount P x (values) or x = b + discount x P (visits) on `states`, with x = 0
// elsewhere. The solution is unique if the discount is below 1 or `states` holds no whole class.
// Both b and x list `states` only.
ScaledVector solve_on(const Chain& chain, const Indices& states, const Rational& discount,
                      Unknown unknown, const Vector& b, const Deadline& deadline) {
  const auto rows = resolvent_rows(restricted(chain, states), discount, unknown);
  return solve_sparse(rows, b, deadline).value();
}

ScaledVector spread(ScaledVector part, const Indices& states, std::size_t count) {
  ScaledVector whole{std::vector<Integer>(count), std::move(part.denominator)};
  for (std::size_t i = 0; i < states.size(); ++i)
    whole.numerators[states[i]] = std::move(part.numerators[i]);
  return whole;
}

void put_at(Vector part, const Indices& states, Vector& whole) {
  for (std::size_t i = 0; i < states.size(); ++i) whole[states[i]] = std::move(part[i]);
}

// Lists the class only. The law is proportional to the visits between two returns to the last
// state; unlike a row of ones, that keeps the system sparse.
ScaledVector class_law(const Chain& chain, const Indices& states, const Deadline& deadline) {
  const Indices others(states.begin(), states.end() - 1);
  Vector first_step;
  first_step.reserve(others.size());
  for (const std::size_t w : others) first_step.push_back(entry(chain[states.back()], w));
  ScaledVector law = solve_on(chain, others, 1, Unknown::visits, first_step, deadline);
  law.numerators.push_back(law.denominator);
  law.denominator = std::accumulate(law.numerators.begin(), law.numerators.end(), Integer(0));
  return law;
}

// Completes x = b + P x on `states`, where x is still zero, from its entries elsewhere.
void extend_to(const Chain& chain, const Indices& states, Vector b, Vector& x,
               const Deadline& deadline) {
  for (std::size_t i = 0; i < states.size(); ++i) b[i] += dot(chain[states[i]], x);
  put_at(reduced(solve_on(chain, states, 1, Unknown::values, b, deadline), deadline), states, x);
}

Vector gain_from(const Chain& chain, const std::vector<RecurrentClass>& classes,
                 const Vector& class_gains, const Deadline& deadline) {
  if (std::ranges::adjacent_find(class_gains, std::not_equal_to{}) == class_gains.end())
    return Vector(chain.size(), class_gains.front());  // NOLINT(modernize-return-braced-init-list)
  Vector gains(chain.size());
  for (std::size_t c = 0; c < classes.size(); ++c)
    for (const std::size_t w : classes[c].states) gains[w] = class_gains[c];
  const Indices transient = transient_states(classes, chain.size());
  extend_to(chain, transient, Vector(transient.size()), gains, deadline);
  return gains;
}

// Solves gain + h = reward + P h on a class, with h = 0 in its last state, whose place the gain
// takes.
ScaledVector relative_values(const Chain& chain, const Indices& states, const Vector& reward,
                             const Deadline& deadline) {
  const Vector rewards = entries_at(reward, states);
  if (std::ranges::adjacent_find(rewards, std::not_equal_to{}) == rewards.end())
    return scaled(dense({{states.size() - 1, rewards.front()}}, states.size()));
  std::vector<SparseRow> rows = resolvent_rows(restricted(chain, states), 1, Unknown::values);
  for (SparseRow& row : rows) {
    if (row.back().index == states.size() - 1) row.pop_back();
    row.push_back({states.size() - 1, 1});
  }
  return solve_sparse(rows, rewards, deadline).value();
}

Rational take_gain(ScaledVector& relative) {
  return ratio(std::exchange(relative.numerators.back(), 0), relative.denominator);
}

ScaledVector with_mean_zero(ScaledVector values, const ScaledVector& law) {
  const Rational mean = ratio(std::inner_product(law.numerators.begin(), law.numerators.end(),
                                                 values.numerators.begin(), Integer(0)),
                              law.denominator);
  for (Integer& x : values.numerators) x = x * mean.get_den() - mean.get_num();
  values.denominator *= mean.get_den();
  return values;
}

// Leaves each class's law in `laws`.
GainAndBias solve_classes(const Chain& chain, const std::vector<RecurrentClass>& classes,
                          const Vector& reward, std::vector<ScaledVector>& laws,
                          const Deadline& deadline) {
  GainAndBias result{{}, Vector(chain.size())};
  Vector class_gains;
  for (const RecurrentClass& closed : classes) {
    ScaledVector relative;
    do_both(
        closed.states.size(), [&] { laws.push_back(class_law(chain, closed.states, deadline)); },
        [&] { relative = relative_values(chain, closed.states, reward, deadline); });
    class_gains.push_back(take_gain(relative));
    put_at(reduced(with_mean_zero(std::move(relative), laws.back()), deadline), closed.states,
           result.bias);
  }
  result.gain = gain_from(chain, classes, class_gains, deadline);
  const Indices transient = transient_states(classes, chain.size());
  Vector excess;
  for (const std::size_t w : transient) excess.push_back(reward[w] - result.gain[w]);
  extend_to(chain, transient, std::move(excess), result.bias, deadline);
  return result;
}

// `law_of` gives the law of a class from its place, and is asked only for those that are reached.
Vector limit_from(const Chain& chain, const std::vector<RecurrentClass>& classes,
                  const Vector& start, const auto& law_of, const Deadline& deadline) {
  const Indices states = reached_from(chain, start);
  Indices reached;
  for (std::size_t c = 0; c < classes.size(); ++c)
    if (std::ranges::binary_search(states, classes[c].states.front())) reached.push_back(c);
  Vector arrivals = start;
  if (reached.size() > 1)
    for (const auto& [w, visits] : sparse(transient_visits(chain, start, deadline)))
      for (const auto& [next, probability] : chain[w]) arrivals[next] += visits * probability;
  Vector limit(chain.size());
  for (const std::size_t c : reached) {
    ScaledVector law = law_of(c);
    if (reached.size() > 1) {
      const Rational mass = sum(entries_at(arrivals, classes[c].states));
      for (Integer& x : law.numerators) x *= mass.get_num();
      law.denominator *= mass.get_den();
    }
    put_at(reduced(law, deadline), classes[c].states, limit);
  }
  return limit;
}

}  // namespace

Vector stationary_law(const Chain& chain, const Indices& states, const Deadline& deadline) {
  Vector law(chain.size());
  put_at(reduced(class_law(chain, states, deadline), deadline), states, law);
  return law;
}

Matrix stationary_laws(const Chain& chain, const Deadline& deadline) {
  Matrix laws;
  for (const RecurrentClass& closed : recurrent_classes(chain))
    laws.push_back(stationary_law(chain, closed.states, deadline));
  return laws;
}

Vector transient_visits(const Chain& chain, const Vector& start, const Deadline& deadline) {
  Indices states;
  std::ranges::set_intersection(transient_states(recurrent_classes(chain), chain.size()),
                                reached_from(chain, start), std::back_inserter(states));
  Vector visits(chain.size());
  put_at(reduced(solve_on(chain, states, 1, Unknown::visits, entries_at(start, states), deadline),
                 deadline),
         states, visits);
  return visits;
}

Vector limit_law(const Chain& chain, const Vector& start, const Deadline& deadline) {
  const std::vector<RecurrentClass> classes = recurrent_classes(chain);
  const auto law_of = [&](std::size_t c) { return class_law(chain, classes[c].states, deadline); };
  return limit_from(chain, classes, start, law_of, deadline);
}

ScaledVector scaled_occupancy(const Chain& chain, const Vector& start, const Rational& discount,
                              const Deadline& deadline) {
  const Indices states = reached_from(chain, start);
  Vector restart = entries_at(start, states);
  for (Rational& x : restart) x *= 1 - discount;
  return spread(solve_on(chain, states, discount, Unknown::visits, restart, deadline), states,
                chain.size());
}

Vector occupancy(const Chain& chain, const Vector& start, const Rational& discount,
                 const Deadline& deadline) {
  return reduced(scaled_occupancy(chain, start, discount, deadline), deadline);
}

ScaledVector scaled_discounted_values(const Chain& chain, const Vector& reward,
                                      const Rational& discount, const Deadline& deadline) {
  return solve_on(chain, every_state(chain), discount, Unknown::values, reward, deadline);
}

Vector discounted_values(const Chain& chain, const Vector& reward, const Rational& discount,
                         const Deadline& deadline) {
  return reduced(scaled_discounted_values(chain, reward, discount, deadline), deadline);
}

Vector gain(const Chain& chain, const Vector& reward, const Deadline& deadline) {
  const std::vector<RecurrentClass> classes = recurrent_classes(chain);
  Vector class_gains;
  for (const RecurrentClass& closed : classes) {
    ScaledVector relative = relative_values(chain, closed.states, reward, deadline);
    class_gains.push_back(take_gain(relative));
  }
  return gain_from(chain, classes, class_gains, deadline);
}

GainAndBias gain_and_bias(const Chain& chain, const Vector& reward, const Deadline& deadline) {
  std::vector<ScaledVector> laws;
  return solve_classes(chain, recurrent_classes(chain), reward, laws, deadline);
}

LongRun long_run(const Chain& chain, const Vector& reward, const Vector& start,
                 const Deadline& deadline) {
  const std::vector<RecurrentClass> classes = recurrent_classes(chain);
  std::vector<ScaledVector> laws;
  GainAndBias values = solve_classes(chain, classes, reward, laws, deadline);
  const auto law_of = [&](std::size_t c) { return std::move(laws[c]); };
  return {std::move(values), limit_from(chain, classes, start, law_of, deadline)};
}

Rational expected_reward(const Chain& chain, const Vector& reward, const Vector& start,
                         const Rational& discount, const Deadline& deadline) {
  const Indices states = reached_from(chain, start);
  const SparseRow weights = sparse(entries_at(start, states));
  const Vector rewards = entries_at(reward, states);
  if (discount < 1)
    return dot(weights, solve_on(chain, states, discount, Unknown::values, rewards, deadline));
  return dot(weights, gain(restricted(chain, states), rewards, deadline));
}

}  // namespace pomgeo
