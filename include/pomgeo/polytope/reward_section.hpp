// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The exact reward along one or two probabilities of a policy.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>

namespace pomgeo {

/// The probability of an action on an observation.
struct PolicyAxis {
  std::size_t observation = 0;
  std::size_t action = 0;

  bool operator==(const PolicyAxis&) const = default;
};

/// Reads "OBSERVATION:ACTION".
/// @throws InputError unless the model has them.
[[nodiscard]] PolicyAxis policy_axis(const Pomdp& model, std::string_view name);

/// Up to two axes: first where the policy randomises, then where the observation is ambiguous.
/// @throws InputError if the model leaves no choice.
[[nodiscard]] std::vector<PolicyAxis> default_axes(const Pomdp& model, const Policy& policy);

/// A policy with the same support, whose probabilities are short and right to nine digits.
[[nodiscard]] Policy nearby_policy(const RealPolicy& policy);

/// The policies that differ from one only along the axes. The other actions of an axis's
/// observation share what is left as they did before, or evenly if they had nothing.
class RewardSection {
 public:
  /// The model must outlive the section.
  /// @throws InputError unless there are one or two axes that can vary independently.
  RewardSection(const Pomdp& model, Policy through, std::vector<PolicyAxis> axes);

  /// Whether two axes share an observation, so that their sum is at most 1.
  [[nodiscard]] bool is_triangle() const;
  [[nodiscard]] Rational reward_at(const Vector& probabilities,
                                   const Deadline& deadline = {}) const;

 private:
  const Pomdp* model_;
  /// On the axes' observations, the shares of the other actions.
  Policy rest_;
  std::vector<PolicyAxis> axes_;
};

}  // namespace pomgeo
