// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>

namespace pomgeo {
namespace {

Respelling front_end_respelling = nullptr;

}  // namespace

std::string spelt(std::string_view text) {
  return front_end_respelling == nullptr ? std::string(text)
                                         : front_end_respelling(std::string(text));
}

void respell_options(Respelling respelling) { front_end_respelling = respelling; }

}  // namespace pomgeo
