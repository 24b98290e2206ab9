// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Whether the optimum is unique.
#include "solve/finish/candidates.hpp"

namespace pomgeo::solver {

/// Whether a whole segment of optimal policies is proved to start at `optimum`.
[[nodiscard]] bool starts_segment(const ScaledModel& scale, const SolveOptions& options,
                                  const Candidate& optimum);

/// One policy for each group that `Optima` counts as one.
[[nodiscard]] std::vector<RealPolicy> distinct_policies(const Pomdp& model,
                                                        const std::vector<Candidate>& optima);

}  // namespace pomgeo::solver
