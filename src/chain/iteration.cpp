// SPDX-License-Identifier: GPL-3.0-or-later
#include "chain/iteration.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace pomgeo {
namespace {

long bit_length(const Integer& x) { return static_cast<long>(mpz_sizeinbase(x.get_mpz_t(), 2)); }

// top / (bottom 2^exponent), for numbers of any length.
double rounded_quotient(const Integer& top, const Integer& bottom, long exponent) {
  long above = 0;
  long below = 0;
  const double quotient =
      mpz_get_d_2exp(&above, top.get_mpz_t()) / mpz_get_d_2exp(&below, bottom.get_mpz_t());
  return std::scalbln(quotient, above - below - exponent);
}

}  // namespace

RewardIteration::RewardIteration(const Chain& chain, const Vector& reward, const Vector& start,
                                 const Criterion& criterion)
    : criterion_(criterion), start_(criterion.is_discounted() ? scaled(start) : ScaledVector{}) {
  Vector scaled_rewards;
  for (std::size_t w = 0; w < chain.size(); ++w) {
    Vector row;
    for (const auto& [next, probability] : chain[w]) {
      heads_.push_back(static_cast<std::uint32_t>(next));
      rounded_.push_back(row.emplace_back(criterion.discount() * probability).get_d());
    }
    firsts_.push_back(heads_.size());
    ScaledVector whole = scaled(row);
    std::ranges::move(whole.numerators, std::back_inserter(weights_));
    scaled_rewards.emplace_back(reward[w] * whole.denominator);
    scales_.push_back(std::move(whole.denominator));
  }
  ScaledVector whole = scaled(scaled_rewards);
  left_ = std::move(whole.numerators);
  unit_ = std::move(whole.denominator);
  measure();
}

void RewardIteration::measure() {
  magnitude_ = LONG_MIN;
  for (std::size_t w = 0; w < left_.size(); ++w)
    magnitude_ = std::max(magnitude_, bit_length(left_[w]) - bit_length(scales_[w]) + 1);
}

// Relative value iteration.
RewardIteration::Guess RewardIteration::guess(const std::vector<double>& rewards,
                                              std::size_t sweeps, const Deadline& deadline) const {
  // A whole step would circle for ever on a periodic chain.
  constexpr double damping = 0.9375;
  // Stays clear of the round-off of a sweep.
  constexpr double enough = 0x1p-42;
  // So many cost less than building the chain did, and give some digits however late it is.
  constexpr std::size_t sure_sweeps = 32;
  const std::size_t count = rewards.size();
  Guess result{std::vector<double>(count)};
  std::vector<double>& h = result.potential;
  std::vector<double> excess(count);
  for (std::size_t sweep = 1;; ++sweep) {
    double total = 0;
    for (std::size_t w = 0; w < count; ++w) {
      double sum = rewards[w] - h[w];
      for (std::size_t arc = firsts_[w]; arc < firsts_[w + 1]; ++arc)
        sum += rounded_[arc] * h[heads_[arc]];
      total += excess[w] = sum;
    }
    const double mean = result.constant = total / static_cast<double>(count);
    if (sweep % 4 == 0) {
      result.error = 0;
      for (const double x : excess) result.error = std::max(result.error, std::abs(x - mean));
      const bool is_late = sweep >= sure_sweeps && deadline.expired();
      if (result.error < enough || sweep >= sweeps || is_late) return result;
    }
    for (std::size_t w = 0; w < count; ++w) h[w] += damping * (excess[w] - mean);
  }
}

// The guess is in units of 2^magnitude_. Once it is rounded to integers, all is exact.
void RewardIteration::subtract(const Guess& guess) {
  const long exponent = magnitude_;
  // The potential is raised to start at 0, for GMP's products with unsigned words.
  const auto [lowest, highest] = std::ranges::minmax(guess.potential);
  const double largest = std::max(1.0, highest - lowest);
  const double constant = guess.constant + Rational(1 - criterion_.discount()).get_d() * lowest;
  // Six bits below the error are kept, so that the rewards left stay as short as they were.
  const int kept =
      std::min(6 - std::ilogb(std::max(guess.error, 0x1p-46)), 60 - std::ilogb(largest));
  const auto grown = static_cast<unsigned long>(std::max(kept - exponent, 0L));
  const auto raised = static_cast<unsigned long>(std::max(exponent - kept, 0L));
  const double factor = std::ldexp(1.0, kept);
  std::vector<unsigned long> h;
  h.reserve(left_.size());
  for (const double x : guess.potential)
    h.push_back(static_cast<unsigned long>((x - lowest) * factor));
  const Integer g(constant * factor);

  Integer term;
  for (std::size_t w = 0; w < left_.size(); ++w) {
    term = g + h[w];
    term *= scales_[w];
    for (std::size_t arc = firsts_[w]; arc < firsts_[w + 1]; ++arc)
      mpz_submul_ui(term.get_mpz_t(), weights_[arc].get_mpz_t(), h[heads_[arc]]);
    if (raised > 0) term <<= raised;
    left_[w] <<= grown;
    left_[w] -= term;
  }
  term = 0;
  for (std::size_t w = 0; w < start_.numerators.size(); ++w)
    mpz_addmul_ui(term.get_mpz_t(), start_.numerators[w].get_mpz_t(), h[w]);
  total_ <<= grown;
  total_ += Rational(g + (1 - criterion_.discount()) * ratio(term, start_.denominator)) << raised;
  shift_ += static_cast<long>(grown);
  measure();
}

long RewardIteration::narrow(std::size_t sweeps, const Deadline& deadline) {
  const long before = shift_ - magnitude_;
  std::vector<double> rewards;
  rewards.reserve(left_.size());
  for (std::size_t w = 0; w < left_.size(); ++w)
    rewards.push_back(rounded_quotient(left_[w], scales_[w], magnitude_));
  subtract(guess(rewards, sweeps, deadline));
  return shift_ - magnitude_ - before;
}

Real RewardIteration::enclosure() const {
  Vector rewards;
  for (std::size_t w = 0; w < left_.size(); ++w) rewards.push_back(ratio(left_[w], scales_[w]));
  const auto [least, most] = std::ranges::minmax_element(rewards);
  const Rational unit = unit_ / criterion_.horizon() * power(2, shift_);
  return Real::enclosure((total_ + *least) / unit, (total_ + *most) / unit);
}

// Let A be the integer matrix diag(scales) (I - discount P). By the matrix-tree theorem each of
// its principal minors counts weighted forests, and is at most the product of its rows' scales.
// A discounted reward has the denominator det A, times those of the start and the rewards. For an
// average, the sum over w of scales[w] times the minor without w takes the place of det A.
// Two fractions whose denominators are at most B differ by at least 1 / B².
std::optional<Rational> RewardIteration::finish(const Deadline& deadline, const OnShare& on_share) {
  // At under a bit in ten sweeps, lifting is the faster even with a dense factor.
  constexpr std::size_t sweeps = 200;
  constexpr long least_gain = 20;
  Integer bound = unit_ * start_.denominator * scales_.size();
  for (const Integer& scale : scales_) bound *= scale;
  const Rational horizon = criterion_.horizon();
  const long needed = 2 * bit_length(bound) + bit_length(round_up(horizon)) + 1;
  const auto is_zero = [](const Integer& x) { return x == 0; };
  while (!std::ranges::all_of(left_, is_zero)) {
    const long known = shift_ + bit_length(unit_) - 1 - magnitude_;
    if (known > needed) break;
    if (on_share) on_share(static_cast<double>(std::max(known, 0L)) / static_cast<double>(needed));
    const long gained = narrow(sweeps, deadline);
    deadline.check();
    if (gained < least_gain && !std::ranges::all_of(left_, is_zero)) return std::nullopt;
  }
  const Real narrowest = enclosure();
  return simplest_between(narrowest.lower(), narrowest.upper());
}

}  // namespace pomgeo
