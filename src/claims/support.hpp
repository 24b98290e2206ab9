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

/// The gain that each action of state w leads to, as a reward; all zero if discounted.
[[nodiscard]] Vector gains_ahead(const Pomdp& model, const Evaluation& evaluation, std::size_t w);
/// Q(w, .), as a reward.
[[nodiscard]] Vector oriented_action_values(const Pomdp& model, const Evaluation& evaluation,
                                            std::size_t w);

/// Plays every available action, with small denominators.
[[nodiscard]] Policy seeded_policy(const Pomdp& model, Generator& generator);
/// `options.policy`, or a seeded one.
[[nodiscard]] Policy policy_under_test(const Pomdp& model, const ClaimOptions& options);

/// `options.theta`, or the uniform policy.
[[nodiscard]] Policy theta_of(const Pomdp& model, const ClaimOptions& options);
[[nodiscard]] Record describe_theta(const Pomdp& model, const Policy& theta, const Indices& fixed);

/// The part of a policy's image under the sensor that comes from outside `observations`.
[[nodiscard]] Matrix image_without(const Pomdp& model, Policy policy, const Indices& observations);
void play_alone(Policy& policy, std::size_t s, std::size_t a);

/// The observations outside `excluded`, which must increase, that some state produces.
[[nodiscard]] Indices observed_except(const Pomdp& model, const Indices& excluded);

/// Calls task(0), ..., task(count - 1) on up to `threads` threads; 0 uses every core.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t)>& task);

}  // namespace pomgeo::claims
