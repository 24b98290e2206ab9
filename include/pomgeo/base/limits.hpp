// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The stated limits on input, as in docs/models.md.
#include <cstddef>
#include <string_view>

namespace pomgeo::limits {

// A fuzzer would spend all its time on the largest models that a few wildcards can make.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::size_t shrink = 1000;
#else
inline constexpr std::size_t shrink = 1;
#endif

inline constexpr std::size_t file_bytes = 128'000'000;
/// States, observations or actions.
inline constexpr std::size_t names = 100'000 / shrink;
/// States times actions, and observations times actions.
inline constexpr std::size_t pairs = 2'000'000 / shrink;
/// Non-zero entries of a model's tables, after wildcards.
inline constexpr std::size_t entries = 10'000'000 / shrink;
/// A number counts as one more entry for each so many digits.
inline constexpr std::size_t digits_per_entry = 150;
/// Terms of the expected rewards, where a reward depends on the observation.
inline constexpr std::size_t reward_terms = 100'000'000;
inline constexpr std::size_t json_values = 25'000'000;
inline constexpr std::size_t nesting = 64;
/// Characters of one number.
inline constexpr std::size_t digits = 100'000;
inline constexpr std::size_t exponent = 4'000;
inline constexpr std::size_t threads = 1024;

/// @throws InputError if `count` is above `limit`. `what` is a plural noun.
void require(std::size_t count, std::size_t limit, std::string_view what);

/// Applies `names` and `pairs`.
void require_sizes(std::size_t states, std::size_t observations, std::size_t actions);

}  // namespace pomgeo::limits
