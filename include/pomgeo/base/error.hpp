// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pomgeo {

/// Bad input or usage. The message names the place and the cause.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A time limit or an interrupt ended a computation that has no partial answer.
class Stopped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Our own words, never a user's, with the flags in them spelt as the front end spells its options.
/// Every message that names an option goes through this.
[[nodiscard]] std::string spelt(std::string_view text);

/// The place of `name` among the `names` of one `kind` of thing. @throws InputError listing them.
[[nodiscard]] std::size_t place_of_name(std::string_view name,
                                        const std::vector<std::string>& names,
                                        std::string_view kind);

using Respelling = std::string (*)(std::string text);
/// For a front end other than the command line, to call once before any work.
void respell_options(Respelling respelling);

}  // namespace pomgeo
