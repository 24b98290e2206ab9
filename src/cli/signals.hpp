// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// What happens when the process is told to stop.
#include <atomic>

namespace pomgeo::cli {

/// From now on the first Ctrl-C only raises the returned flag.
const std::atomic<bool>& catch_first_interrupt();

/// Names the file to remove if the process ends early, or none. The text must stay valid.
void set_unfinished_file(const char* path);

/// For a handler that is about to end the process. Safe in a signal handler.
void remove_unfinished_file();

}  // namespace pomgeo::cli
