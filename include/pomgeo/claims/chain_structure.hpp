// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Whether every memoryless policy has an irreducible chain, or one recurrent class. The search is
// exponential in the worst case, and throws Stopped at the deadline.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

[[nodiscard]] Finding check_irreducible(const Pomdp& model, const ClaimOptions& options = {});
[[nodiscard]] Finding check_unichain(const Pomdp& model, const ClaimOptions& options = {});

/// `check_unichain` as the hypothesis of another claim: undecided after a fixed, small effort.
[[nodiscard]] Verdict unichain_hypothesis(const Pomdp& model, const Deadline& deadline);

}  // namespace pomgeo
