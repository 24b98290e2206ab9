// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Policy gradient by simulation (Baxter and Bartlett, Infinite-Horizon Policy-Gradient Estimation).
// Everything here is in floating point: it estimates, and proves nothing.
#include <pomgeo/base/generator.hpp>
#include <pomgeo/learn/family.hpp>

#include <memory>
#include <optional>

namespace pomgeo {

using Doubles = std::vector<double>;

/// A family's map from parameters to policies. A table holds the pair (s, a) at s |A| + a.
///
/// Cyclic statistics are taken in the Chebyshev basis, which spans the same family as the powers
/// and keeps every statistic within [-1, 1].
class SmoothPolicy {
 public:
  /// @throws InputError for a family past the limits on computation.
  [[nodiscard]] static std::unique_ptr<SmoothPolicy> of(const PolicyFamily& family);
  virtual ~SmoothPolicy() = default;

  /// Moves to θ, and returns the table of probabilities there.
  virtual const Doubles& move_to(const Doubles& theta) = 0;
  /// The sum of weight(s, a) ∇ log π(a|s), at the last θ.
  [[nodiscard]] virtual Doubles score(const Doubles& weights) = 0;
};

struct GradientEstimate {
  /// The mean reward of the steps, divided by 1 - γ for a discounted model.
  double reward = 0;
  /// The table whose `score` estimates the gradient of that reward.
  Doubles weights;
};

/// Runs of a model from its start. With a discount γ, each step starts anew with chance 1 - γ.
class Simulator {
 public:
  explicit Simulator(const Pomdp& model);

  /// GPOMDP on one run: a reward is credited to the action t steps before it with weight trace^t,
  /// and never across a new start. The bias vanishes as `steps` grows and `trace` nears 1.
  [[nodiscard]] GradientEstimate estimate(const Doubles& policy, std::size_t steps, double trace,
                                          Generator& random) const;

  /// The largest size of a reward, in the units of an estimate; negative for costs.
  [[nodiscard]] double scale() const { return scale_; }

 private:
  /// A law, as outcomes with their cumulative probabilities.
  using Lottery = std::vector<std::pair<double, std::size_t>>;
  static Lottery lottery(const SparseRow& law);
  static std::size_t draw(const Lottery& outcomes, Generator& random);

  std::size_t actions_;
  bool is_discounted_;
  double discount_;
  double scale_ = 1;
  Lottery start_;
  std::vector<Lottery> sensor_;
  std::vector<Lottery> transition_;
  Doubles reward_;
};

/// The defaults are those of Section 6 where it gives any.
struct LearnOptions {
  std::size_t iterations = 10'000;
  /// The length of the run behind each gradient estimate.
  std::size_t steps = 100;
  /// For rewards scaled to a largest size of 1.
  double rate = 1;
  /// GPOMDP's β. The default is 1 for a discounted model, and else 0.9.
  std::optional<double> trace;
  /// Each parameter starts uniformly in [-spread, spread].
  double spread = 0.1;
  /// Independent repetitions, which run in parallel.
  std::size_t runs = 5;
  /// The points of the curve.
  std::size_t points = 100;
  std::uint64_t seed = 0;
  Deadline deadline{};

  [[nodiscard]] double trace_for(const Pomdp& model) const {
    return trace.value_or(model.is_discounted() ? 1 : 0.9);
  }
};

/// Means over the runs.
struct CurvePoint {
  std::size_t iteration = 0;
  /// The rewards that the simulation saw since the last point.
  double sampled = 0;
  /// The expected reward of the current policy. Only the last point has it beyond 64 states.
  std::optional<double> reward;
};

struct Learned {
  PolicyFamily family;
  std::vector<CurvePoint> curve;
  /// Each run's last policy, rounded to six digits, and the exact reward of that.
  std::vector<Policy> policies;
  Vector rewards;

  /// The mean reward that the simulation saw, over all iterations.
  [[nodiscard]] double mean_sampled() const;
};

/// Stochastic gradient ascent with a constant rate. The result depends on the seed, and not on
/// the number of threads.
/// @throws InputError for an option out of range, and Stopped at the deadline.
[[nodiscard]] Learned learn(const Pomdp& model, const PolicyFamily& family,
                            const LearnOptions& options = {});

}  // namespace pomgeo
