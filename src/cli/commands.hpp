// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include "cli/command.hpp"

namespace pomgeo::cli {

// Each is defined in the file of its name.

/// In the order that --help shows.
inline void add_commands([[maybe_unused]] Command& root) {}

}  // namespace pomgeo::cli
