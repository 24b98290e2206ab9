// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/error.hpp>

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace pomgeo::fuzz {

/// Any other exception, a crash or a sanitizer's report is a finding.
template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

inline void require(bool invariant) {
  if (!invariant) std::abort();
}

/// Each fuzzer defines it.
void run(std::string_view text);

}  // namespace pomgeo::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each fuzzer is one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  pomgeo::fuzz::run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
