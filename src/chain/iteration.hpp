// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The reward of a chain without elimination, in memory proportional to the chain.
#include <pomgeo/chain/markov_chain.hpp>
#include <pomgeo/exact/real.hpp>

namespace pomgeo {

/// Narrows a proved interval around the reward from the start.
///
/// Let p be the normalised occupancy, or for the average any stationary law. For every vector h
/// and number g, p·(g + h - discount P h) = g + (1 - discount) start·h. So each step takes such a
/// term from the rewards exactly, and adds its known mean to a total. The mean of what is left lies
/// between its least and greatest entry. Floating point only chooses g and h, to leave little.
class RewardIteration {
 public:
  /// The chain must be closed: each row sums to 1.
  RewardIteration(const Chain& chain, const Vector& reward, const Vector& start,
                  const Criterion& criterion);

  /// Takes one step of at most `sweeps` passes over the chain, and fewer after the deadline.
  /// Returns about how many bits it gained.
  long narrow(std::size_t sweeps, const Deadline& deadline);

  [[nodiscard]] Real enclosure() const;

  /// Narrows the interval until only one fraction in it has a possible denominator. Nothing if the
  /// chain forgets its past too slowly for that to pay. For the average it must be irreducible.
  [[nodiscard]] std::optional<Rational> finish(const Deadline& deadline, const OnShare& on_share);

 private:
  struct Guess {
    std::vector<double> potential;
    double constant = 0;
    double error = 0;
  };

  [[nodiscard]] Guess guess(const std::vector<double>& rewards, std::size_t sweeps,
                            const Deadline& deadline) const;
  void subtract(const Guess& guess);
  void measure();

  Criterion criterion_;
  ScaledVector start_;
  /// discount P by rows: row w holds the arcs from firsts_[w] to firsts_[w + 1].
  Indices firsts_{0};
  std::vector<std::uint32_t> heads_;
  std::vector<double> rounded_;
  /// An arc's entry is weights_[arc] / scales_[w].
  std::vector<Integer> weights_;
  std::vector<Integer> scales_;
  /// p·reward = (total_ + the sum of p(w) left_[w] / scales_[w]) / (unit_ 2^shift_).
  std::vector<Integer> left_;
  Rational total_;
  Integer unit_;
  long shift_ = 0;
  /// Each |left_[w]| / scales_[w] is below 2^magnitude_.
  long magnitude_ = 0;
};

}  // namespace pomgeo
