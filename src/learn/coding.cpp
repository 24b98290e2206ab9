// SPDX-License-Identifier: GPL-3.0-or-later
#include "learn/coding.hpp"

#include <pomgeo/base/error.hpp>

#include <algorithm>
#include <bit>
#include <set>

namespace pomgeo::coding {
namespace {

bool has_too_many_functions(const PolicyFamily& family) {
  const bool mixture =
      family.kind == FamilyKind::interaction_mixture || family.kind == FamilyKind::cyclic_mixture;
  return mixture && function_count(family) > most_functions;
}

}  // namespace

std::size_t bits_for(const Integer& count) {
  return count <= 1 ? 0 : mpz_sizeinbase(Integer(count - 1).get_mpz_t(), 2);
}

Indices pair_indices(const PolicyFamily& family) {
  Indices indices;
  for (std::size_t s = 0; s < family.face.size(); ++s)
    for (const std::size_t a : family.face[s]) indices.push_back(s * family.action_count + a);
  return indices;
}

std::size_t pair_bits(const PolicyFamily& family) {
  return bits_for(family.face.size() * family.action_count);
}

Integer function_count(const PolicyFamily& family) {
  Integer count = 1;
  for (const Indices& actions : family.face) count *= actions.size();
  return count;
}

Indices interactions(std::size_t bits, std::size_t most) {
  Indices masks;
  for (std::size_t mask = 1; mask < std::size_t{1} << bits; ++mask)
    if (static_cast<std::size_t>(std::popcount(mask)) <= most) masks.push_back(mask);
  return masks;
}

Indices action_interactions(const PolicyFamily& family) {
  std::set<std::size_t> changes;
  for (std::size_t s = 0; s < family.face.size(); ++s) {
    const std::size_t first = s * family.action_count;
    for (const std::size_t a : family.face[s])
      changes.insert((first + a) ^ (first + family.face[s].front()));
  }
  Indices masks = interactions(pair_bits(family), family.size);
  std::erase_if(masks, [&changes](std::size_t mask) {
    return std::ranges::none_of(
        changes, [mask](std::size_t change) { return std::popcount(mask & change) % 2 == 1; });
  });
  return masks;
}

Matrix statistics(const PolicyFamily& family, bool all) {
  Indices masks;
  if (family.kind == FamilyKind::interaction)
    masks = all ? interactions(pair_bits(family), family.size) : action_interactions(family);
  Matrix table;
  for (const std::size_t index : pair_indices(family)) {
    Vector& row = table.emplace_back();
    for (const std::size_t mask : masks)
      row.emplace_back(1 - 2 * (std::popcount(mask & index) % 2));
    while (family.kind == FamilyKind::cyclic && row.size() < family.size)
      row.push_back(power(index + 1, std::ssize(row) + 1));
  }
  return table;
}

Matrix contrasts(const PolicyFamily& family, const Support& support) {
  Matrix table = statistics(family);
  auto row = table.begin();
  for (std::size_t s = 0; s < support.size(); ++s) {
    const Indices& actions = family.face[s];
    const Vector base = row[std::ranges::find(actions, support[s].front()) - actions.begin()];
    for (const auto end = row + std::ssize(actions); row != end; ++row)
      for (std::size_t j = 0; j < base.size(); ++j) (*row)[j] -= base[j];
  }
  return table;
}

bool is_computable(const PolicyFamily& family) {
  return !has_too_many_functions(family) &&
         parameter_count(family) * pair_indices(family).size() <= most_entries;
}

void require_computable(const PolicyFamily& family) {
  if (has_too_many_functions(family))
    throw InputError(
        "a mixture may range over " + std::to_string(most_functions) +
        spelt(" deterministic policies, and this model has more; --support can cut them"));
  if (!is_computable(family))
    throw InputError("a family of size " + std::to_string(family.size) + " has " +
                     parameter_count(family).get_str() + " parameters for " +
                     std::to_string(pair_indices(family).size()) +
                     " pairs, and their product may not pass " + std::to_string(most_entries));
}

}  // namespace pomgeo::coding
