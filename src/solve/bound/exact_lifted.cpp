// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/bound/exact_lifted.hpp"

#include <pomgeo/chain/evaluate.hpp>

namespace pomgeo::solver {
namespace {

Indices guessed_choice(const Problem& problem, const Corners& corners) {
  const Rounding upward(FE_UPWARD);
  Elimination<double> centre(problem);
  centre.factor_at(corners.centre());
  LiftedIteration<double> iteration(problem, corners, 1);
  iteration.converge(centre);
  Indices choice(problem.pairs.size());
  for (std::size_t p = 0; p < choice.size(); ++p)
    choice[p] = static_cast<std::size_t>(iteration.bound.best_corner(p));
  return choice;
}

// Works with the model's own state numbers. States that cannot be reached play any action.
class ExactIteration : public LiftedOptimum {
 public:
  ExactIteration(const Problem& problem, const Corners& corners)
      : LiftedOptimum{0, guessed_choice(problem, corners)},
        problem_(problem),
        model_(*problem.model),
        corners_(corners) {}

  void evaluate(const Deadline& deadline) {
    Matrix by_state = zero_matrix(model_.state_count(), model_.action_count());
    for (std::size_t p = 0; p < choice.size(); ++p) {
      const Problem::Pair& pair = problem_.pairs[p];
      const Problem::Block& block = problem_.blocks[pair.block];
      const std::size_t w = problem_.states[pair.state];
      const Rational weight = entry(model_.sensor(w), block.observation);
      for (Index i = 0; i < block.size; ++i)
        by_state[w][problem_.actions[block.first + i]] +=
            weight * Rational(corners_.of(pair.block)[choice[p] * block.size + i]);
    }
    for (std::size_t w = 0; w < by_state.size(); ++w)
      if (sum(by_state[w]) == 0) by_state[w][model_.actions_in(w).front()] = 1;
    auto [chain, reward] = state_policy_chain(model_, by_state);
    for (Rational& step : reward) step = problem_.scale->level_of_step(step);
    if (model_.is_discounted()) {
      bias = scaled_discounted_values(chain, reward, model_.discount(), deadline);
      gain.numerators.resize(chain.size());
      level = (1 - model_.discount()) * dot(sparse(model_.start()), bias);
    } else {
      const GainAndBias values = gain_and_bias(chain, reward, deadline);
      gain = scaled(values.gain);
      bias = scaled(values.bias);
      level = dot(model_.start(), values.gain);
    }
  }

  /// Switches to corners of higher gain or, if there are none, to those of the same gain and a
  /// higher bias. False if the choice is optimal.
  bool improve() {
    Indices by_gain = choice;
    Indices by_bias = choice;
    multiple = 0;
    for (std::size_t p = 0; p < choice.size(); ++p) {
      const Vector values = corner_values(p, bias, true);
      const Vector gains =
          model_.is_discounted() ? Vector(values.size()) : corner_values(p, gain, false);
      const std::size_t own = choice[p];
      for (std::size_t c = 0; c < values.size(); ++c) {
        if (gains[c] > gains[by_gain[p]]) by_gain[p] = c;
        if (gains[c] == gains[own] && values[c] > values[by_bias[p]]) by_bias[p] = c;
        if (gains[c] < gains[own])
          multiple = std::max(multiple, round_up((values[c] - values[own]) * gain.denominator /
                                                 ((gains[own] - gains[c]) * bias.denominator)));
      }
    }
    if (by_gain == choice && by_bias == choice) return false;
    choice = by_gain != choice ? by_gain : by_bias;
    return true;
  }

 private:
  // What each corner expects of `next`, times its denominator.
  [[nodiscard]] Vector corner_values(std::size_t p, const ScaledVector& next,
                                     bool with_reward) const {
    const Problem::Pair& pair = problem_.pairs[p];
    const Problem::Block& block = problem_.blocks[pair.block];
    const std::size_t w = problem_.states[pair.state];
    Vector values(corners_.count(pair.block));
    for (Index i = 0; i < block.size; ++i) {
      const std::size_t a = problem_.actions[block.first + i];
      Rational worth = model_.discount() * dot_numerators(model_.transition(w, a), next);
      if (with_reward)
        worth += problem_.scale->level_of_step(model_.reward(w, a)) * next.denominator;
      for (std::size_t c = 0; c < values.size(); ++c)
        if (const double x = corners_.of(pair.block)[c * block.size + i]; x != 0)
          values[c] += Rational(x) * worth;
    }
    return values;
  }

  const Problem& problem_;
  const Pomdp& model_;
  const Corners& corners_;
};

}  // namespace

LiftedOptimum solve_lifted(const Problem& problem, const Corners& corners) {
  const Rounding nearest(FE_TONEAREST);
  ExactIteration iteration(problem, corners);
  do {
    problem.deadline.check();
    iteration.evaluate(problem.deadline);
  } while (iteration.improve());
  return std::move(static_cast<LiftedOptimum&>(iteration));
}

}  // namespace pomgeo::solver
