// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>

#include <fmt/ranges.h>

namespace pomgeo {
namespace {

Respelling front_end_respelling = nullptr;

}  // namespace

std::string spelt(std::string_view text) {
  return front_end_respelling == nullptr ? std::string(text)
                                         : front_end_respelling(std::string(text));
}

std::size_t place_of_name(std::string_view name, const std::vector<std::string>& names,
                          std::string_view kind) {
  for (std::size_t i = 0; i < names.size(); ++i)
    if (names[i] == name) return i;
  throw InputError(
      fmt::format("no {} is called \"{}\"; there are {}", kind, name, fmt::join(names, ", ")));
}

void respell_options(Respelling respelling) { front_end_respelling = respelling; }

}  // namespace pomgeo
