// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>

#include <functional>
#include <optional>

namespace pomgeo {

/// A snapshot of a running search, in doubles, for display only.
struct SolveProgress {
  double value = 0;
  double bound = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
};

struct SolveOptions {
  /// Stop at this relative gap, with no algebraic finish.
  std::optional<Rational> gap;
  /// Search only this face of the policy polytope.
  std::optional<Support> support;
  /// Search only the faces of at most this dimension.
  std::optional<std::size_t> max_stochasticity;
  Deadline deadline;
  /// 0 uses every core.
  std::size_t threads = 0;
  std::uint64_t seed = 0;
  /// Called a few times a second, from one thread at a time.
  std::function<void(const SolveProgress&)> on_progress;
};

enum class SolveStatus {
  /// Proved, with no gap.
  optimal,
  /// The optimum lies between `value` and `bound`, and the policy is rational.
  enclosed
};

struct Solution {
  SolveStatus status = SolveStatus::enclosed;
  RealPolicy policy;
  /// The reward of `policy`.
  Real value;
  /// No memoryless policy in the searched class beats it.
  Rational bound;
  /// Whether the search met its goal: optimality, or the requested gap.
  bool finished = false;
};

/// The best memoryless stochastic policy, by rigorous branch and bound.
///
/// The bound covers every policy of the searched class. No step uses Theorem 7, Theorem 15 or
/// the k-action bound, so the result can test them. At the deadline it returns an enclosure.
[[nodiscard]] Solution solve(const Pomdp& model, const SolveOptions& options = {});

}  // namespace pomgeo
