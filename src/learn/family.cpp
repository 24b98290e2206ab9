// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/learn/family.hpp>

#include <algorithm>

#include "learn/coding.hpp"

namespace pomgeo {
namespace {

/// The number of sets of 1 to `most` of `bits` bits.
Integer interaction_count(std::size_t bits, std::size_t most) {
  Integer total;
  Integer sets = 1;
  for (std::size_t size = 1; size <= std::min(bits, most); ++size) {
    sets = sets * (bits - size + 1) / size;
    total += sets;
  }
  return total;
}

}  // namespace

FamilyKind family_kind(std::string_view name) {
  const Names names(family_names.begin(), family_names.end());
  return static_cast<FamilyKind>(place_of_name(name, names, "policy family"));
}

PolicyFamily policy_family(const Pomdp& model, FamilyKind kind, std::size_t size) {
  return {kind, size, model.action_count(), full_support(model)};
}

Integer published_parameter_count(const PolicyFamily& family) {
  if (family.kind == FamilyKind::interaction)
    return interaction_count(coding::pair_bits(family), family.size);
  if (family.kind == FamilyKind::interaction_mixture)
    return interaction_count(coding::bits_for(coding::function_count(family)), family.size);
  if (family.kind != FamilyKind::boltzmann) return family.size;
  const std::size_t outputs = coding::bits_for(family.action_count);
  return Integer(family.size) * (coding::bits_for(family.face.size()) + outputs) + outputs;
}

Integer parameter_count(const PolicyFamily& family) {
  if (family.kind == FamilyKind::interaction) return coding::action_interactions(family).size();
  const std::size_t hidden_biases = family.kind == FamilyKind::boltzmann ? family.size : 0;
  return published_parameter_count(family) + hidden_biases;
}

PolicyFamily guaranteed_family(const Pomdp& model, FamilyKind kind, std::size_t stochasticity) {
  const std::size_t pairs = model.observation_count() + stochasticity;
  const std::size_t functions = stochasticity + 1;
  const std::array sizes{coding::bits_for(pairs + 1), 2 * pairs, coding::bits_for(functions + 1),
                         2 * functions, pairs - 1};
  return policy_family(model, kind, sizes.at(static_cast<std::size_t>(kind)));
}

}  // namespace pomgeo
