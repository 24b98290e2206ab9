// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/learn/gpomdp.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "learn/coding.hpp"

namespace pomgeo {
namespace {

/// Turns scores into probabilities.
void softmax(std::span<double> values) {
  const double largest = *std::ranges::max_element(values);
  double total = 0;
  for (double& value : values) total += value = std::exp(value - largest);
  for (double& value : values) value /= total;
}

/// The statistics of the points 0, ..., count - 1, applied with no table of them.
class LinearStatistics {
 public:
  LinearStatistics(std::size_t count, const PolicyFamily& family) : count_(count) {
    if (family.kind == FamilyKind::interaction)
      masks_ = coding::action_interactions(family);
    else if (family.kind == FamilyKind::interaction_mixture)
      masks_ = coding::interactions(coding::bits_for(count), family.size);
    else
      degree_ = family.size;
  }

  /// θ · F(x) for each x.
  [[nodiscard]] Doubles scores(const Doubles& theta) const {
    Doubles result(count_);
    if (masks_.empty()) {
      chebyshev([&](std::size_t x, std::size_t j, double value) { result[x] += theta[j] * value; });
      return result;
    }
    result.resize(std::bit_ceil(count_));
    for (std::size_t j = 0; j < masks_.size(); ++j) result[masks_[j]] = theta[j];
    walsh(result);
    result.resize(count_);
    return result;
  }

  /// The sum of weight(x) F(x).
  [[nodiscard]] Doubles moments(Doubles weights) const {
    Doubles result(degree_);
    if (masks_.empty()) {
      chebyshev(
          [&](std::size_t x, std::size_t j, double value) { result[j] += weights[x] * value; });
      return result;
    }
    weights.resize(std::bit_ceil(count_));
    walsh(weights);
    for (const std::size_t mask : masks_) result.push_back(weights[mask]);
    return result;
  }

 private:
  static void walsh(Doubles& values) {
    coding::butterflies(values, [](double& without, double& with) {
      const double difference = without - with;
      without += with;
      with = difference;
    });
  }

  template <class Visit>
  void chebyshev(const Visit& visit) const {
    for (std::size_t x = 0; x < count_; ++x) {
      const double t = (2 * static_cast<double>(x) + 1) / static_cast<double>(count_) - 1;
      double previous = 1;
      double value = t;
      for (std::size_t j = 0; j < degree_; ++j) {
        visit(x, j, value);
        previous = std::exchange(value, 2 * t * value - previous);
      }
    }
  }

  std::size_t count_;
  Indices masks_;
  std::size_t degree_ = 0;
};

/// A family whose probabilities are a softmax of scores on each observation.
class ScoredPolicy : public SmoothPolicy {
 public:
  explicit ScoredPolicy(PolicyFamily family) : family_(std::move(family)) {}

  const Doubles& move_to(const Doubles& theta) override {
    const Doubles all = scores(theta);
    policy_.assign(all.size(), -HUGE_VAL);
    const std::size_t actions = family_.action_count;
    for (std::size_t s = 0; s < family_.face.size(); ++s) {
      for (const std::size_t a : family_.face[s]) policy_[s * actions + a] = all[s * actions + a];
      softmax({&policy_[s * actions], actions});
    }
    return policy_;
  }

  Doubles score(const Doubles& weights) override {
    Doubles centred = weights;
    const std::size_t actions = family_.action_count;
    for (std::size_t first = 0; first < weights.size(); first += actions) {
      const double total = std::reduce(&weights[first], &weights[first] + actions);
      for (std::size_t i = first; i < first + actions; ++i) centred[i] -= total * policy_[i];
    }
    return score_gradient(std::move(centred));
  }

 protected:
  [[nodiscard]] std::size_t pair_count() const {
    return family_.face.size() * family_.action_count;
  }
  virtual Doubles scores(const Doubles& theta) = 0;
  /// The sum of weight(s, a) ∇ score(s, a).
  virtual Doubles score_gradient(Doubles weights) = 0;

 private:
  PolicyFamily family_;
  Doubles policy_;
};

class ExponentialPolicy final : public ScoredPolicy {
 public:
  explicit ExponentialPolicy(const PolicyFamily& family)
      : ScoredPolicy(family), statistics_(pair_count(), family) {}

 private:
  Doubles scores(const Doubles& theta) override { return statistics_.scores(theta); }
  Doubles score_gradient(Doubles weights) override {
    return statistics_.moments(std::move(weights));
  }

  LinearStatistics statistics_;
};

/// θ is the output biases, then each hidden unit's bias, output weights and input weights.
class BoltzmannPolicy final : public ScoredPolicy {
 public:
  explicit BoltzmannPolicy(const PolicyFamily& family)
      : ScoredPolicy(family),
        hidden_(family.size),
        actions_(family.action_count),
        outputs_(coding::bits_for(actions_)),
        width_(1 + outputs_ + coding::bits_for(family.face.size())),
        active_(pair_count() * hidden_) {}

 private:
  /// Calls visit with the index in θ of each bit that is set, counted from `first`.
  template <class Visit>
  static void for_each_bit(std::size_t bits, std::size_t first, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(first + std::countr_zero(bits));
  }

  [[nodiscard]] std::size_t visible(std::size_t pair) const {
    return ((pair / actions_) << outputs_ | pair % actions_) << 1U | 1U;
  }

  Doubles scores(const Doubles& theta) override {
    Doubles result(pair_count());
    for (std::size_t pair = 0; pair < result.size(); ++pair) {
      for_each_bit(pair % actions_, 0, [&](std::size_t i) { result[pair] += theta[i]; });
      for (std::size_t j = 0; j < hidden_; ++j) {
        double input = 0;
        for_each_bit(visible(pair), outputs_ + j * width_,
                     [&](std::size_t i) { input += theta[i]; });
        const double lesser = std::exp(-std::abs(input));
        result[pair] += std::max(input, 0.0) + std::log1p(lesser);
        active_[pair * hidden_ + j] = (input > 0 ? 1 : lesser) / (1 + lesser);
      }
    }
    return result;
  }

  Doubles score_gradient(Doubles weights) override {
    Doubles result(outputs_ + hidden_ * width_);
    for (std::size_t pair = 0; pair < weights.size(); ++pair) {
      for_each_bit(pair % actions_, 0, [&](std::size_t i) { result[i] += weights[pair]; });
      for (std::size_t j = 0; j < hidden_; ++j) {
        const double share = weights[pair] * active_[pair * hidden_ + j];
        for_each_bit(visible(pair), outputs_ + j * width_,
                     [&](std::size_t i) { result[i] += share; });
      }
    }
    return result;
  }

  std::size_t hidden_;
  std::size_t actions_;
  std::size_t outputs_;
  std::size_t width_;
  /// The chance that each hidden unit is on, given each pair.
  Doubles active_;
};

class MixturePolicy final : public SmoothPolicy {
 public:
  explicit MixturePolicy(const PolicyFamily& family)
      : family_(family), statistics_(coding::function_count(family).get_ui(), family) {}

  // Summing out the last observation, again and again, gives every marginal in linear time.
  const Doubles& move_to(const Doubles& theta) override {
    mixture_ = statistics_.scores(theta);
    softmax(mixture_);
    policy_.assign(family_.face.size() * family_.action_count, 0);
    Doubles rest = mixture_;
    for (std::size_t s = family_.face.size(); s-- > 0;) {
      const std::size_t kept = rest.size() / family_.face[s].size();
      for (std::size_t i = 0, from = 0; i < kept; ++i) {
        double total = 0;
        for (const std::size_t a : family_.face[s]) {
          policy_[s * family_.action_count + a] += rest[from];
          total += rest[from++];
        }
        rest[i] = total;
      }
      rest.resize(kept);
    }
    return policy_;
  }

  // ∇ log π(a|s) is the mean statistic of the policies that play a on s, less that of them all.
  Doubles score(const Doubles& weights) override {
    Doubles factors{-std::reduce(weights.begin(), weights.end())};
    for (std::size_t s = 0; s < family_.face.size(); ++s) {
      Doubles longer;
      longer.reserve(factors.size() * family_.face[s].size());
      for (const double factor : factors) {
        for (const std::size_t a : family_.face[s]) {
          const std::size_t pair = s * family_.action_count + a;
          longer.push_back(weights[pair] == 0 ? factor : factor + weights[pair] / policy_[pair]);
        }
      }
      factors = std::move(longer);
    }
    for (std::size_t f = 0; f < factors.size(); ++f) factors[f] *= mixture_[f];
    return statistics_.moments(std::move(factors));
  }

 private:
  PolicyFamily family_;
  LinearStatistics statistics_;
  Doubles mixture_;
  Doubles policy_;
};

}  // namespace

std::unique_ptr<SmoothPolicy> SmoothPolicy::of(const PolicyFamily& family) {
  coding::require_computable(family);
  if (family.is_exponential()) return std::make_unique<ExponentialPolicy>(family);
  if (family.kind == FamilyKind::boltzmann) return std::make_unique<BoltzmannPolicy>(family);
  return std::make_unique<MixturePolicy>(family);
}

}  // namespace pomgeo
