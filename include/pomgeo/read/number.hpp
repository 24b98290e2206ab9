// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/rational.hpp>

#include <string_view>

namespace pomgeo {

/// The exact value of 3, -0.1, .5, 5.E-1 or 1/3. Spaces may surround it and its slash.
/// @throws InputError if it is no such number, or is past a limit.
[[nodiscard]] Rational parse_number(std::string_view text);

/// The same for a list with commas between.
[[nodiscard]] Vector parse_numbers(std::string_view text);

}  // namespace pomgeo
