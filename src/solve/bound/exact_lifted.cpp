// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/bound/exact_lifted.hpp"

#include <pomgeo/chain/evaluate.hpp>

namespace pomgeo::solver {
namespace {

Indices guessed_choice(const Problem& problem, const Corners& corners, const Deadline& deadline) {
  const Rounding upward(FE_UPWARD);
  Elimination<double> centre(problem);
  centre.factor_at(corners.centre());
  LiftedIteration<double> iteration(problem, corners, 1);
  iteration.converge(centre, deadline);
  Indices choice(problem.pairs.size());
  for (std::size_t p = 0; p < choice.size(); ++p)
    choice[p] = static_cast<std::size_t>(iteration.bound.best_corner(p));
  return choice;
}

// Works with the model's own state numbers. States that cannot be reached play any action.
class ExactIteration {
 public:
  ExactIteration(const Problem& problem, const Scale& scale, const Corners& corners, Indices choice)
      : problem_(problem),
        model_(*problem.model),
        scale_(scale),
        corners_(corners),
        choice_(std::move(choice)) {}

  void evaluate(const Deadline& deadline) {
    Matrix by_state = zero_matrix(model_.state_count(), model_.action_count());
    for (std::size_t p = 0; p < choice_.size(); ++p) {
      const Problem::Pair& pair = problem_.pairs[p];
      const Problem::Block& block = problem_.blocks[pair.block];
      const std::size_t w = problem_.states[pair.state];
      const Rational weight = entry(model_.sensor(w), block.observation);
      for (Index i = 0; i < block.size; ++i)
        by_state[w][problem_.actions[block.first + i]] +=
            weight * Rational(corners_.of(pair.block)[choice_[p] * block.size + i]);
    }
    for (std::size_t w = 0; w < by_state.size(); ++w)
      if (sum(by_state[w]) == 0) by_state[w][model_.actions_in(w).front()] = 1;
    auto [chain, reward] = state_policy_chain(model_, by_state);
    for (Rational& step : reward) step = scale_.level_of_step(step);
    if (model_.is_discounted()) {
      bias_ = scaled_discounted_values(chain, reward, model_.discount(), deadline);
    } else {
      const GainAndBias values = gain_and_bias(chain, reward, deadline);
      gain_ = scaled(values.gain);
      bias_ = scaled(values.bias);
    }
  }

  /// Switches to corners of higher gain or, if there are none, to those of the same gain and a
  /// higher bias. False if the choice is optimal.
  bool improve() {
    Indices by_gain = choice_;
    Indices by_bias = choice_;
    gain_multiple_ = 0;
    for (std::size_t p = 0; p < choice_.size(); ++p) {
      const Vector values = corner_values(p, bias_, true);
      const Vector gains =
          model_.is_discounted() ? Vector(values.size()) : corner_values(p, gain_, false);
      const std::size_t own = choice_[p];
      for (std::size_t c = 0; c < values.size(); ++c) {
        if (gains[c] > gains[by_gain[p]]) by_gain[p] = c;
        if (gains[c] == gains[own] && values[c] > values[by_bias[p]]) by_bias[p] = c;
        if (gains[c] < gains[own])
          gain_multiple_ =
              std::max(gain_multiple_, round_up((values[c] - values[own]) * gain_.denominator /
                                                ((gains[own] - gains[c]) * bias_.denominator)));
      }
    }
    if (by_gain == choice_ && by_bias == choice_) return false;
    choice_ = by_gain != choice_ ? by_gain : by_bias;
    return true;
  }

  [[nodiscard]] LiftedOptimum result(bool with_step) const {
    const SparseRow start = sparse(model_.start());
    LiftedOptimum optimum{0, choice_, {}};
    optimum.level =
        model_.is_discounted() ? (1 - model_.discount()) * dot(start, bias_) : dot(start, gain_);
    if (!with_step) return optimum;
    Indices states = problem_.states;
    std::ranges::sort(states);
    optimum.step = "lifted";
    for (const std::size_t w : states) {
      // Adding a multiple of the gain makes up for the corners that lose gain but win bias.
      const Rational gain =
          model_.is_discounted() ? Rational(0) : ratio(gain_.numerators[w], gain_.denominator);
      const Rational bias = ratio(bias_.numerators[w], bias_.denominator) + gain_multiple_ * gain;
      optimum.step += " " + gain.get_str() + " " + bias.get_str();
    }
    return optimum;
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
      if (with_reward) worth += scale_.level_of_step(model_.reward(w, a)) * next.denominator;
      for (std::size_t c = 0; c < values.size(); ++c)
        if (const double x = corners_.of(pair.block)[c * block.size + i]; x != 0)
          values[c] += Rational(x) * worth;
    }
    return values;
  }

  const Problem& problem_;
  const Pomdp& model_;
  const Scale& scale_;
  const Corners& corners_;
  Indices choice_;
  ScaledVector gain_;
  ScaledVector bias_;
  Integer gain_multiple_;
};

}  // namespace

LiftedOptimum solve_lifted(const Problem& problem, const Scale& scale, const Corners& corners,
                           bool with_step, const Deadline& deadline) {
  ExactIteration iteration(problem, scale, corners, guessed_choice(problem, corners, deadline));
  do {
    deadline.check();
    iteration.evaluate(deadline);
  } while (iteration.improve());
  return iteration.result(with_step);
}

}  // namespace pomgeo::solver
