// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Propositions 18, 20 and 23: the optimum of `reset_chain(t)`, by the paper's recurrence.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// The optimum has degree 2^(U (K - 1)), at most, and this limits that exponent.
inline constexpr std::size_t most_closed_form_doublings = 8;

struct ClosedForm {
  RealPolicy policy;
  Real reward;
};

/// Reads t off the model.
/// @throws InputError unless the model is a reset chain within the limit, and Stopped at the
/// deadline.
[[nodiscard]] ClosedForm closed_form(const Pomdp& model, const Deadline& deadline = {});

/// Compares `form` with the general solver. Undecided if that only encloses its reward.
[[nodiscard]] Finding judge_closed_form(const Pomdp& model, const ClosedForm& form,
                                        const ClaimOptions& options = {});

}  // namespace pomgeo
