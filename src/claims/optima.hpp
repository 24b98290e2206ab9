// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Optima over parts of the policy polytope, and their exact comparison.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo::claims {

[[nodiscard]] SolveOptions solve_options(const ClaimOptions& options);

/// Over the whole polytope.
[[nodiscard]] Solution whole_optimum(const Pomdp& model, const ClaimOptions& options);

/// Over the faces of dimension at most `limit`.
[[nodiscard]] Solution optimum_within(const Pomdp& model, std::size_t limit,
                                      const ClaimOptions& options);

/// `holds` if the policy of `part` is proved at least as good as all that `whole` searched, and
/// `fails` if the policy of `whole` is proved better than all that `part` searched.
[[nodiscard]] Verdict attains(const Pomdp& model, const Solution& part, const Solution& whole);

/// A policy that earns exactly what `solution`'s does, if one with fewer actions comes cheaply.
[[nodiscard]] Solution simplified(const Pomdp& model, Solution solution, const Deadline& deadline);

[[nodiscard]] std::size_t stochasticity_of(const Solution& solution);

/// `status`, `value`, `stochasticity` and `policy`; and `proved_bound` unless it is optimal.
[[nodiscard]] Record describe_optimum(const Pomdp& model, const Solution& solution);

}  // namespace pomgeo::claims
