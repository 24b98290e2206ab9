// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/markov_chain.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include "chain/both.hpp"
#include "chain/systems.hpp"

namespace pomgeo {
namespace {

// Solves x = b + discount P x (values) or x = b + discount x P (visits) on `states`, with x = 0
// elsewhere. The solution is unique if the discount is below 1 or `states` holds no whole class.
// Both b and x list `states` only.
ScaledVector solve_on(const Chain& chain, const Indices& states, const Rational& discount,
                      Unknown unknown, const Vector& b, const Budget& budget) {
  const auto rows = resolvent_rows(restricted(chain, states), discount, unknown);
  return solve_sparse(rows, b, budget).value();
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
ScaledVector class_law(const Chain& chain, const Indices& states, const Budget& budget) {
  const Indices others(states.begin(), states.end() - 1);
  Vector first_step;
  first_step.reserve(others.size());
  for (const std::size_t w : others) first_step.push_back(entry(chain[states.back()], w));
  ScaledVector law = solve_on(chain, others, 1, Unknown::visits, first_step, budget);
  law.numerators.push_back(law.denominator);
  law.denominator = std::accumulate(law.numerators.begin(), law.numerators.end(), Integer(0));
  return law;
}

// Completes x = b + P x on `states`, where x is still zero, from its entries elsewhere.
void extend_to(const Chain& chain, const Indices& states, Vector b, Vector& x,
               const Budget& budget) {
  for (std::size_t i = 0; i < states.size(); ++i) b[i] += dot(chain[states[i]], x);
  put_at(reduced(solve_on(chain, states, 1, Unknown::values, b, budget), budget), states, x);
}

Vector gain_from(const Chain& chain, const std::vector<RecurrentClass>& classes,
                 const Vector& class_gains, const Budget& budget) {
  if (is_constant(class_gains))
    return Vector(chain.size(), class_gains.front());  // NOLINT(modernize-return-braced-init-list)
  Vector gains(chain.size());
  for (std::size_t c = 0; c < classes.size(); ++c)
    for (const std::size_t w : classes[c].states) gains[w] = class_gains[c];
  const Indices transient = transient_states(classes, chain.size());
  extend_to(chain, transient, Vector(transient.size()), gains, budget);
  return gains;
}

ScaledVector relative_values(const Chain& chain, const Indices& states, const Vector& reward,
                             const Budget& budget) {
  const Vector rewards = entries_at(reward, states);
  if (is_constant(rewards))
    return scaled(dense({{states.size() - 1, rewards.front()}}, states.size()));
  return solve_sparse(relative_rows(restricted(chain, states)), rewards, budget).value();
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
                          const Budget& budget) {
  GainAndBias result{{}, Vector(chain.size())};
  Vector class_gains;
  for (const RecurrentClass& closed : classes) {
    ScaledVector relative;
    do_both(
        closed.states.size(), [&] { laws.push_back(class_law(chain, closed.states, budget)); },
        [&] { relative = relative_values(chain, closed.states, reward, budget); });
    class_gains.push_back(take_gain(relative));
    put_at(reduced(with_mean_zero(std::move(relative), laws.back()), budget), closed.states,
           result.bias);
  }
  result.gain = gain_from(chain, classes, class_gains, budget);
  const Indices transient = transient_states(classes, chain.size());
  Vector excess;
  for (const std::size_t w : transient) excess.push_back(reward[w] - result.gain[w]);
  extend_to(chain, transient, std::move(excess), result.bias, budget);
  return result;
}

// `law_of` gives the law of a class from its place, and is asked only for those that are reached.
Vector limit_from(const Chain& chain, const std::vector<RecurrentClass>& classes,
                  const Vector& start, const auto& law_of, const Budget& budget) {
  const Indices states = reached_from(chain, start);
  Indices reached;
  for (std::size_t c = 0; c < classes.size(); ++c)
    if (std::ranges::binary_search(states, classes[c].states.front())) reached.push_back(c);
  Vector arrivals = start;
  if (reached.size() > 1)
    for (const auto& [w, visits] : sparse(transient_visits(chain, start, budget)))
      for (const auto& [next, probability] : chain[w]) arrivals[next] += visits * probability;
  Vector limit(chain.size());
  for (const std::size_t c : reached) {
    ScaledVector law = law_of(c);
    if (reached.size() > 1) {
      const Rational mass = sum(entries_at(arrivals, classes[c].states));
      for (Integer& x : law.numerators) x *= mass.get_num();
      law.denominator *= mass.get_den();
    }
    put_at(reduced(law, budget), classes[c].states, limit);
  }
  return limit;
}

}  // namespace

Vector stationary_law(const Chain& chain, const Indices& states, const Budget& budget) {
  Vector law(chain.size());
  put_at(reduced(class_law(chain, states, budget), budget), states, law);
  return law;
}

Matrix stationary_laws(const Chain& chain, const Budget& budget) {
  Matrix laws;
  for (const RecurrentClass& closed : recurrent_classes(chain))
    laws.push_back(stationary_law(chain, closed.states, budget));
  return laws;
}

Vector transient_visits(const Chain& chain, const Vector& start, const Budget& budget) {
  Indices states;
  std::ranges::set_intersection(transient_states(recurrent_classes(chain), chain.size()),
                                reached_from(chain, start), std::back_inserter(states));
  Vector visits(chain.size());
  put_at(reduced(solve_on(chain, states, 1, Unknown::visits, entries_at(start, states), budget),
                 budget),
         states, visits);
  return visits;
}

Vector limit_law(const Chain& chain, const Vector& start, const Budget& budget) {
  const std::vector<RecurrentClass> classes = recurrent_classes(chain);
  const auto law_of = [&](std::size_t c) { return class_law(chain, classes[c].states, budget); };
  return limit_from(chain, classes, start, law_of, budget);
}

ScaledVector scaled_occupancy(const Chain& chain, const Vector& start, const Rational& discount,
                              const Budget& budget) {
  const Indices states = reached_from(chain, start);
  Vector restart = entries_at(start, states);
  for (Rational& x : restart) x *= 1 - discount;
  return spread(solve_on(chain, states, discount, Unknown::visits, restart, budget), states,
                chain.size());
}

Vector occupancy(const Chain& chain, const Vector& start, const Rational& discount,
                 const Budget& budget) {
  return reduced(scaled_occupancy(chain, start, discount, budget), budget);
}

ScaledVector scaled_discounted_values(const Chain& chain, const Vector& reward,
                                      const Rational& discount, const Budget& budget) {
  return solve_on(chain, first_indices(chain.size()), discount, Unknown::values, reward, budget);
}

Vector discounted_values(const Chain& chain, const Vector& reward, const Rational& discount,
                         const Budget& budget) {
  return reduced(scaled_discounted_values(chain, reward, discount, budget), budget);
}

GainAndBias gain_and_bias(const Chain& chain, const Vector& reward, const Budget& budget) {
  std::vector<ScaledVector> laws;
  return solve_classes(chain, recurrent_classes(chain), reward, laws, budget);
}

LongRun long_run(const Chain& chain, const Vector& reward, const Vector& start,
                 const Budget& budget) {
  const std::vector<RecurrentClass> classes = recurrent_classes(chain);
  std::vector<ScaledVector> laws;
  GainAndBias values = solve_classes(chain, classes, reward, laws, budget);
  const auto law_of = [&](std::size_t c) { return std::move(laws[c]); };
  return {std::move(values), limit_from(chain, classes, start, law_of, budget)};
}

}  // namespace pomgeo
