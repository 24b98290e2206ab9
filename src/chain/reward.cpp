// SPDX-License-Identifier: GPL-3.0-or-later
// The reward from the start, as one number.
#include <pomgeo/chain/markov_chain.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <algorithm>

#include "chain/iteration.hpp"
#include "chain/systems.hpp"

namespace pomgeo {
namespace {

// For an average the chain must be irreducible, and the start does not count.
// A chain whose factors fill up is well connected, and then iteration is usually quick.
Rational direct_reward(const Chain& chain, const Vector& reward, const Vector& start,
                       const Criterion& criterion, const Budget& budget, const OnShare& on_share) {
  // Sixty bits cost one pass over the factors, or some sixty over the chain.
  constexpr std::size_t fill_per_state = 100;
  constexpr std::size_t harmless_fill = 300'000;
  if (is_constant(reward)) return reward[0] * criterion.horizon();
  const auto rows = criterion.is_discounted()
                        ? resolvent_rows(chain, criterion.discount(), Unknown::values)
                        : relative_rows(chain);
  const SparseRow weights =
      criterion.is_discounted() ? sparse(start) : SparseRow{{chain.size() - 1, 1}};
  try {
    Budget thin = budget;
    thin.fill = std::min(budget.fill, harmless_fill + fill_per_state * chain.size());
    return solve_weighted(rows, reward, weights, thin, on_share).value();
  } catch (const TooLarge&) {
    RewardIteration iteration(chain, reward, start, criterion);
    if (std::optional<Rational> found = iteration.finish(budget, on_share)) return *found;
  }
  return solve_weighted(rows, reward, weights, budget, on_share).value();
}

Real direct_enclosure(const Chain& chain, const Vector& reward, const Vector& start,
                      const Criterion& criterion, const Deadline& deadline) {
  constexpr std::size_t sweeps = 5000;
  RewardIteration iteration(chain, reward, start, criterion);
  for (int step = 0; step < 2; ++step) iteration.narrow(sweeps, deadline);
  return iteration.enclosure();
}

// The transient states that the start reaches, and a last state that stands for every class and
// leads back to the start. That chain is irreducible. If entering a class pays its gain, each
// round earns the average reward in expectation, which is thus the ratio of two gains: that of the
// payments, and that of a count of the rounds.
class Renewal {
 public:
  Renewal(const Chain& chain, const Vector& start, Indices reached,
          const std::vector<RecurrentClass>& classes) {
    Indices class_of(chain.size(), SIZE_MAX);
    for (std::size_t c = 0; c < classes.size(); ++c)
      for (const std::size_t w : classes[c].states) class_of[w] = c;
    std::erase_if(reached, [&](std::size_t w) { return class_of[w] != SIZE_MAX; });
    const auto add_state = [&](const SparseRow& law) {
      SparseRow row;
      SparseRow entering;
      for (const auto& [w, probability] : law) {
        const bool enters = class_of[w] != SIZE_MAX;
        const auto place = enters ? reached.end() : std::ranges::lower_bound(reached, w);
        row.push_back({static_cast<std::size_t>(place - reached.begin()), probability});
        if (enters) entering.push_back({class_of[w], probability});
      }
      chain_.push_back(merged(std::move(row)));
      entering_.push_back(merged(std::move(entering)));
    };
    for (const std::size_t w : reached) add_state(chain[w]);
    add_state(sparse(start));
  }

  [[nodiscard]] const Chain& chain() const { return chain_; }
  [[nodiscard]] Vector rounds() const { return dense({{chain_.size() - 1, 1}}, chain_.size()); }
  [[nodiscard]] Vector payments(const Vector& class_gains) const {
    Vector result;
    for (const SparseRow& chances : entering_) result.push_back(dot(chances, class_gains));
    return result;
  }

 private:
  Chain chain_;
  /// [state] is the chance of entering each class in one step.
  std::vector<SparseRow> entering_;
};

}  // namespace

Rational expected_reward(const Chain& chain, const Vector& reward, const Vector& start,
                         const Criterion& criterion, const Budget& budget,
                         const OnShare& on_share) {
  budget.check();
  const auto reward_on = [&](const Indices& states) {
    if (states.size() == chain.size())
      return direct_reward(chain, reward, start, criterion, budget, on_share);
    return direct_reward(restricted(chain, states), entries_at(reward, states),
                         entries_at(start, states), criterion, budget, on_share);
  };
  const Indices reached = reached_from(chain, start);
  if (criterion.is_discounted()) return reward_on(reached);
  const std::vector<RecurrentClass> classes = classes_among(recurrent_classes(chain), reached);
  Vector gains;
  for (const RecurrentClass& closed : classes) gains.push_back(reward_on(closed.states));
  if (is_constant(gains)) return gains.front();
  const Renewal renewal(chain, start, reached, classes);
  const Rational paid =
      direct_reward(renewal.chain(), renewal.payments(gains), {}, {}, budget, on_share);
  return paid / direct_reward(renewal.chain(), renewal.rounds(), {}, {}, budget, on_share);
}

Real reward_enclosure(const Chain& chain, const Vector& reward, const Vector& start,
                      const Criterion& criterion, const Deadline& deadline) {
  const auto enclosure_on = [&](const Indices& states) {
    return direct_enclosure(restricted(chain, states), entries_at(reward, states),
                            entries_at(start, states), criterion, deadline);
  };
  const Indices reached = reached_from(chain, start);
  if (criterion.is_discounted()) return enclosure_on(reached);
  const std::vector<RecurrentClass> classes = classes_among(recurrent_classes(chain), reached);
  Vector lowers;
  Vector uppers;
  for (const RecurrentClass& closed : classes) {
    const Real around = enclosure_on(closed.states);
    lowers.push_back(around.lower());
    uppers.push_back(around.upper());
  }
  Rational lower = std::ranges::min(lowers);
  Rational upper = std::ranges::max(uppers);
  if (classes.size() == 1) return Real::enclosure(lower, upper);
  const Renewal renewal(chain, start, reached, classes);
  const auto mean_of = [&](const Vector& amounts) {
    return direct_enclosure(renewal.chain(), amounts, {}, {}, deadline);
  };
  if (const Real rate = mean_of(renewal.rounds()); rate.lower() > 0) {
    const Rational least = mean_of(renewal.payments(lowers)).lower();
    const Rational most = mean_of(renewal.payments(uppers)).upper();
    lower = std::max<Rational>(lower, least / (least < 0 ? rate.lower() : rate.upper()));
    upper = std::min<Rational>(upper, most / (most < 0 ? rate.upper() : rate.lower()));
  }
  return Real::enclosure(lower, upper);
}

}  // namespace pomgeo
