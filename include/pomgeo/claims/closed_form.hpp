// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Propositions 18, 20 and 23: the optimum of `reset_chain(t)`, by the paper's recurrence.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

struct ClosedForm {
  RealPolicy policy;
  Real reward;
};

/// Reads t off the model. The degree, 2^(U (K - 1)), is limited to 128, or to 256 if U = 1.
/// @throws InputError unless the model is a reset chain within the limit, and Stopped at the
/// deadline.
[[nodiscard]] ClosedForm closed_form(const Pomdp& model, const Deadline& deadline = {});

/// Compares `form` with the general solver. Undecided if that only encloses its reward.
[[nodiscard]] Finding judge_closed_form(const Pomdp& model, const ClosedForm& form,
                                        const ClaimOptions& options = {});

}  // namespace pomgeo
