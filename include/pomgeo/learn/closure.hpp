// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Which policies an exponential policy family reaches in its closure, by exact linear programs.
// Each function throws InputError for another kind of family, or one of over 512 pairs.
#include <pomgeo/learn/family.hpp>

#include <optional>

namespace pomgeo {

struct Reachability {
  /// Whether the closure holds a policy with exactly this support.
  bool reachable = false;
  /// Whether it holds every policy with this support.
  bool whole_face = false;
  /// If reachable: a θ whose scores are equal on each observation's support, and at least 1 lower
  /// off it. The policy of c θ tends to the support as c grows.
  Vector direction;
  /// If not: weights y[s][a] that cancel each statistic, sum to 0 on each observation, and off the
  /// support are not negative and not all 0. Summing any such θ's scores with them gives 0 < 0.
  Matrix obstruction;
};

/// `support` must lie in the family's face.
[[nodiscard]] Reachability reachability(const PolicyFamily& family, const Support& support);

/// The size of the smallest set of pairs that a family misses.
struct SmallestMiss {
  /// No smaller set is missed.
  std::size_t at_least = 0;
  /// The size of the witness; nothing if no set at all is missed.
  std::optional<std::size_t> at_most;
  /// Weights y[s][a] that cancel each statistic. The pairs of negative weight are the set: no
  /// statistic tells a law on them from one on the pairs of positive weight.
  Matrix witness;
  /// Whether `at_least` is the bound that Section 5 cites, and not the result of a search.
  bool by_theorem = false;

  [[nodiscard]] bool decided() const { return !at_most || *at_most == at_least; }
};

struct MissOptions {
  /// Stop at a witness that meets the known bounds: 2^k - 1 (Kahle), and floor(d / 2).
  bool use_theorem = true;
  /// At the deadline the answer has bounds that do not meet.
  Deadline deadline;
};

/// The fewest pairs that do not span a simplex face of the convex hull of all the statistics,
/// those that ignore the action included. The family is j-neighbourly for each smaller j.
[[nodiscard]] SmallestMiss smallest_non_face(const PolicyFamily& family,
                                             const MissOptions& options = {});

/// The least stochasticity of a policy outside the closure.
[[nodiscard]] SmallestMiss least_missed_stochasticity(const PolicyFamily& family,
                                                      const MissOptions& options = {});

}  // namespace pomgeo
