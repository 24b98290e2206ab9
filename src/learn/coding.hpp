// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// How a policy family numbers its pairs, deterministic policies and statistics.
#include <pomgeo/learn/family.hpp>

namespace pomgeo::coding {

/// The most deterministic policies that a mixture is computed over.
constexpr std::size_t most_functions = std::size_t{1} << 20U;
/// The most entries, pairs times parameters, in a family's table of statistics or its Jacobian.
constexpr std::size_t most_entries = 4'000'000;

/// ceil(log2 count).
[[nodiscard]] std::size_t bits_for(const Integer& count);

/// The index of each allowed pair, in increasing order.
[[nodiscard]] Indices pair_indices(const PolicyFamily& family);
[[nodiscard]] std::size_t pair_bits(const PolicyFamily& family);

[[nodiscard]] Integer function_count(const PolicyFamily& family);

/// The sets of 1 to `most` of `bits` bits, as masks, in increasing order.
[[nodiscard]] Indices interactions(std::size_t bits, std::size_t most);

/// Those of a k-interaction family whose sign depends on the action at some observation.
[[nodiscard]] Indices action_interactions(const PolicyFamily& family);

/// Calls combine(without, with) on each two entries whose indices differ in one bit, bit by bit:
/// the pattern of the Walsh and the subset transforms. The length is a power of two.
template <class Number, class Combine>
void butterflies(std::vector<Number>& values, const Combine& combine) {
  for (std::size_t bit = 1; bit < values.size(); bit *= 2)
    for (std::size_t start = 0; start < values.size(); start += 2 * bit)
      for (std::size_t i = start; i < start + bit; ++i) combine(values[i], values[i + bit]);
}

/// A row for each allowed pair of an exponential family. With `all`, the statistics that ignore
/// the action are kept.
[[nodiscard]] Matrix statistics(const PolicyFamily& family, bool all = false);

/// Each row of `statistics`, less that of the first action of `support` on the same observation.
[[nodiscard]] Matrix contrasts(const PolicyFamily& family, const Support& support);

/// Whether the family is within the two limits above.
[[nodiscard]] bool is_computable(const PolicyFamily& family);
/// @throws InputError naming the limit otherwise.
void require_computable(const PolicyFamily& family);

}  // namespace pomgeo::coding
