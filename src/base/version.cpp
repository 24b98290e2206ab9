// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/version.hpp>

namespace pomgeo {

std::string_view version() { return POMGEO_VERSION; }

}  // namespace pomgeo
