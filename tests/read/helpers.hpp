// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/error.hpp>
#include <pomgeo/read/model_file.hpp>

#include <doctest/doctest.h>

namespace pomgeo::test {

/// Checks that `step` is refused with a message that holds `part`.
inline void check_refused(const auto& step, const std::string& part) {
  std::string message = "(accepted)";
  try {
    static_cast<void>(step());
  } catch (const InputError& error) {
    message = error.what();
  }
  CHECK_MESSAGE(message.find(part) != std::string::npos, message, "\n lacks: ", part);
}

inline void check_model_refused(const std::string& text, const std::string& part,
                                const ReadOptions& options = {}) {
  CAPTURE(text.substr(0, 300));
  check_refused([&] { return parse_model(text, "m", options); }, part);
}

/// The tables on the file's own states.
inline PomdpData tables(const std::string& text, const ReadOptions& options = {}) {
  return parse_model(text, "m", options).for_dynamics().data();
}

inline Vector fractions(std::initializer_list<const char*> texts) {
  return {texts.begin(), texts.end()};
}

}  // namespace pomgeo::test
