// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/markov_chain.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <algorithm>
#include <numeric>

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

Rational class_mean(const ScaledVector& law, const Indices& states, const Vector& numbers) {
  return dot(sparse(entries_at(numbers, states)), law);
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

// Writes the bias on one class. The gain enters through a second solve, so that no right-hand
// side carries its long denominator.
void put_class_bias(const Chain& chain, const Indices& states, const ScaledVector& law,
                    const Vector& reward, const Rational& class_gain, Vector& bias,
                    const Deadline& deadline) {
  const Indices others(states.begin(), states.end() - 1);
  const auto until_last = [&](const Vector& b) {
    return solve_on(chain, others, 1, Unknown::values, b, deadline);
  };
  const ScaledVector earned = until_last(entries_at(reward, others));
  const ScaledVector steps = until_last(Vector(others.size(), 1));
  const ScaledVector weights =
      scaled({ratio(1, earned.denominator), class_gain / steps.denominator});
  ScaledVector relative{std::vector<Integer>(states.size()), weights.denominator};
  Integer total;
  for (std::size_t i = 0; i < others.size(); ++i) {
    relative.numerators[i] =
        weights.numerators[0] * earned.numerators[i] - weights.numerators[1] * steps.numerators[i];
    total += law.numerators[i] * relative.numerators[i];
  }
  const Rational mean = ratio(total, law.denominator);
  for (Integer& x : relative.numerators) x = x * mean.get_den() - mean.get_num();
  relative.denominator *= mean.get_den();
  put_at(reduced(relative, deadline), states, bias);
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
  const Indices reached = reached_from(chain, start);
  std::vector<RecurrentClass> classes = recurrent_classes(chain);
  std::erase_if(classes, [&](const RecurrentClass& closed) {
    return !std::ranges::binary_search(reached, closed.states.front());
  });
  if (classes.size() == 1) return stationary_law(chain, classes.front().states, deadline);

  Vector arrivals = start;
  for (const auto& [w, visits] : sparse(transient_visits(chain, start, deadline)))
    for (const auto& [next, probability] : chain[w]) arrivals[next] += visits * probability;
  Vector limit(chain.size());
  for (const RecurrentClass& closed : classes) {
    const Rational mass = sum(entries_at(arrivals, closed.states));
    Vector law = reduced(class_law(chain, closed.states, deadline), deadline);
    for (Rational& x : law) x *= mass;
    put_at(std::move(law), closed.states, limit);
  }
  return limit;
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
  for (const auto& [states, period] : classes)
    class_gains.push_back(class_mean(class_law(chain, states, deadline), states, reward));
  return gain_from(chain, classes, class_gains, deadline);
}

GainAndBias gain_and_bias(const Chain& chain, const Vector& reward, const Deadline& deadline) {
  const std::vector<RecurrentClass> classes = recurrent_classes(chain);
  GainAndBias result{{}, Vector(chain.size())};
  Vector class_gains;
  for (const auto& [states, period] : classes) {
    const ScaledVector law = class_law(chain, states, deadline);
    class_gains.push_back(class_mean(law, states, reward));
    put_class_bias(chain, states, law, reward, class_gains.back(), result.bias, deadline);
  }
  result.gain = gain_from(chain, classes, class_gains, deadline);
  const Indices transient = transient_states(classes, chain.size());
  Vector excess;
  for (const std::size_t w : transient) excess.push_back(reward[w] - result.gain[w]);
  extend_to(chain, transient, std::move(excess), result.bias, deadline);
  return result;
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
