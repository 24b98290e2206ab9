// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// What several checks share.
#include <pomgeo/base/generator.hpp>
#include <pomgeo/chain/describe.hpp>
#include <pomgeo/claims/finding.hpp>

#include <functional>

namespace pomgeo::claims {

/// 1 if rewards are maximised, and -1 for costs.
[[nodiscard]] int orientation(const Pomdp& model);

[[nodiscard]] Finding decided(bool holds, std::string if_holds, std::string if_fails,
                              Record evidence);
[[nodiscard]] Finding needs_discount();
[[nodiscard]] Finding too_large(const std::string& cause);

/// Plays every available action, with small denominators.
[[nodiscard]] Policy seeded_policy(const Pomdp& model, Generator& generator);
/// `options.policy`, or a seeded one.
[[nodiscard]] Policy policy_under_test(const Pomdp& model, const ClaimOptions& options);

/// The observations outside `excluded`, which must increase, that some state produces.
[[nodiscard]] Indices observed_except(const Pomdp& model, const Indices& excluded);

/// Advances to the next choice of one item from each list; false after the last.
bool next_choice(Indices& places, const std::vector<Indices>& lists);

/// Calls task(0), ..., task(count - 1) on up to `threads` threads; 0 uses every core.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t)>& task);

}  // namespace pomgeo::claims
