// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The policy models of Section 5 of Montúfar, Ghazi-Zahedi and Ay, and their sizes.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>

#include <array>

namespace pomgeo {

enum class FamilyKind {
  /// The conditional exponential family of the products of up to k signs of a pair's bits.
  interaction,
  /// The conditional exponential family of t, t², ..., t^d, where t is a pair's index plus 1.
  cyclic,
  /// Mixtures of the deterministic policies, weighted by a k-interaction family of their indices.
  interaction_mixture,
  /// The same with a cyclic family.
  cyclic_mixture,
  /// The conditional restricted Boltzmann machine, its outputs limited to the allowed actions.
  boltzmann
};

/// In the order of FamilyKind.
inline constexpr std::array<std::string_view, 5> family_names{
    "interaction", "cyclic", "interaction-mixture", "cyclic-mixture", "boltzmann"};

/// @throws InputError unless the name is one of `family_names`.
[[nodiscard]] FamilyKind family_kind(std::string_view name);

/// A differentiable family of policies on one face of the policy polytope.
///
/// The pair (s, a) has the index s |A| + a. Deterministic policies are indexed in lexicographic
/// order, with the first observation changing slowest.
struct PolicyFamily {
  FamilyKind kind = FamilyKind::interaction;
  /// k, d, or the number of hidden units.
  std::size_t size = 1;
  /// |A|.
  std::size_t action_count = 0;
  Support face;

  [[nodiscard]] bool is_exponential() const {
    return kind == FamilyKind::interaction || kind == FamilyKind::cyclic;
  }
};

/// The family on the model's whole policy polytope.
[[nodiscard]] PolicyFamily policy_family(const Pomdp& model, FamilyKind kind, std::size_t size);

/// The length of θ. A k-interaction family leaves out the statistics that ignore the action.
[[nodiscard]] Integer parameter_count(const PolicyFamily& family);

/// The number that Section 5 gives for this size. It keeps the statistics that ignore the action,
/// and it omits the Boltzmann machine's hidden biases.
[[nodiscard]] Integer published_parameter_count(const PolicyFamily& family);

/// The family of the size at which Section 5 guarantees that its closure holds every policy of at
/// most this stochasticity.
[[nodiscard]] PolicyFamily guaranteed_family(const Pomdp& model, FamilyKind kind,
                                             std::size_t stochasticity);

/// Proved bounds on the dimension of a family as a set of policies.
struct FamilyDimension {
  std::size_t at_least = 0;
  std::size_t at_most = 0;
};

/// For an exponential family the bounds are equal: the rank of its statistics within observations.
/// Otherwise the lower one is the rank of the Jacobian at a seeded point modulo a prime, which is
/// the dimension for almost every point. It is 0 for a family past the limits on computation.
[[nodiscard]] FamilyDimension dimension_of(const PolicyFamily& family, std::uint64_t seed = 0);

}  // namespace pomgeo
