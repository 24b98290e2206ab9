// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The stationary laws of some policies, for Ortner's formula.
#include <pomgeo/model/pomdp.hpp>

namespace pomgeo {

struct LawFile {
  Names states;
  /// Empty if the file does not say.
  Names varying;
  /// The policies' words, and a distribution on the states for each.
  Names policies;
  Matrix laws;
  std::vector<std::string> repairs;
};

/// Reads {"laws": {word: law, ...}} with the optional name lists "states" and "varying", or a
/// result of `verify ortner`. `source` names the text in messages.
/// @throws InputError with the source, the place and the cause.
[[nodiscard]] LawFile parse_laws(std::string_view text, const std::string& source,
                                 bool strict = false);

}  // namespace pomgeo
