// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <string_view>

namespace pomgeo {

/// The release, as MAJOR.MINOR.PATCH.
[[nodiscard]] std::string_view version();

}  // namespace pomgeo
