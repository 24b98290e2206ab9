// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Ortner's Theorems 2.1 and 2.3, against a direct solve of the target's own chain.
#include <pomgeo/claims/finding.hpp>
#include <pomgeo/read/law_file.hpp>

namespace pomgeo {

/// Up to this many combinations, a check with no target tries them all.
inline constexpr std::size_t most_combinations = 4096;

/// On the model's underlying MDP, for `options.ortner`.
/// @throws InputError if the request does not fit the model.
[[nodiscard]] Finding check_ortner(const Pomdp& model, const ClaimOptions& options = {});

/// The same, but with no target it tries seeded randomised ones.
[[nodiscard]] Finding check_ortner_randomised(const Pomdp& model, const ClaimOptions& options = {});

/// Compares the formula with the law `direct`.
[[nodiscard]] Finding judge_ortner(const KnownLaws& known, const Combination& target,
                                   const Vector& direct, const Deadline& deadline = {});

/// Uses the formula on laws that come with no model: `law`, or the `dependence` behind a 0/0.
/// Reads the target and the varying states of `request`.
/// @throws InputError if those do not fit the file, or its laws fit no unichain MDP.
[[nodiscard]] Finding apply_ortner(const LawFile& file, const OrtnerRequest& request,
                                   const Deadline& deadline = {});

}  // namespace pomgeo
