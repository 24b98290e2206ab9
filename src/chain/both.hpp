// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <oneapi/tbb/parallel_invoke.h>

#include <cstddef>

namespace pomgeo {

/// Runs two solves, side by side if they have enough states to pay for a thread.
void do_both(std::size_t states, const auto& first, const auto& second) {
  if (states >= 128) {
    tbb::parallel_invoke(second, first);  // The calling thread starts with the last.
  } else {
    first();
    second();
  }
}

}  // namespace pomgeo
