// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Optima over parts of the policy polytope, and their exact comparison.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo::claims {

/// The part of the policy polytope to search; by default all of it.
struct PolicyPart {
  std::optional<std::size_t> max_stochasticity{};
  std::optional<Support> support{};
};

/// The only way from a check to the solver, as the test `layers` enforces. It prunes neither by
/// Theorem 15 nor by the k-action bound.
[[nodiscard]] Solution unpruned_optimum(const Pomdp& model, const ClaimOptions& options,
                                        PolicyPart part = {});

/// Holds nothing but an unpruned optimum over the whole polytope.
class SharedOptimum {
 public:
  SharedOptimum(const Pomdp& model, const ClaimOptions& options)
      : solution_(unpruned_optimum(model, options)) {}

  [[nodiscard]] const Solution& solution() const { return solution_; }

 private:
  Solution solution_;
};

/// The shared optimum if there is one, and else a new one.
[[nodiscard]] Solution whole_optimum(const Pomdp& model, const ClaimOptions& options);

/// `holds` if the policy of `part` is proved at least as good as all that `whole` searched, and
/// `fails` if the policy of `whole` is proved better than all that `part` searched.
[[nodiscard]] Verdict attains(const Pomdp& model, const Solution& part, const Solution& whole);

/// A policy that earns exactly what `solution`'s does, if one with fewer actions comes cheaply.
[[nodiscard]] Solution simplified(const Pomdp& model, Solution solution, const Deadline& deadline);

[[nodiscard]] std::size_t stochasticity_of(const Solution& solution);

/// `status`, `value`, `stochasticity` and `policy`; and `proved_bound` unless it is optimal.
[[nodiscard]] Record describe_optimum(const Pomdp& model, const Solution& solution);

}  // namespace pomgeo::claims
