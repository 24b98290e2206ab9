// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The text of an input file, and errors that name a place in it.
#include <pomgeo/base/error.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace pomgeo::read {

/// The whole of a file, or of standard input for "-".
/// @throws InputError if it cannot be read or is past the size limit.
[[nodiscard]] std::string file_text(const std::filesystem::path& path);

/// How messages name that file.
[[nodiscard]] std::string source_name(const std::filesystem::path& path);

/// A user's text, quoted, escaped and cut short, for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// A line of a file, or the whole file if the line is 0.
struct Place {
  std::string_view source;
  std::size_t line = 0;

  /// "source: line 3: what"
  [[nodiscard]] std::string say(std::string_view what) const;
  [[noreturn]] void fail(std::string_view cause) const { throw InputError(say(cause)); }

  /// Runs a step whose errors name no place, and adds this one.
  template <class Step>
  auto blame(const Step& step) const {
    try {
      return step();
    } catch (const InputError& error) {
      fail(error.what());
    }
  }
};

/// The text after any byte-order mark.
/// @throws InputError if it is blank, too long, or holds zero bytes as UTF-16 does.
[[nodiscard]] std::string_view checked_text(std::string_view text, std::string_view source);

}  // namespace pomgeo::read
