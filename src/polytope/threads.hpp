// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace pomgeo {

/// An arena of `threads` threads, or of one for each core if that is 0 or too many.
[[nodiscard]] inline tbb::task_arena arena_of(std::size_t threads) {
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return {static_cast<int>(threads == 0 ? cores : std::min(threads, cores))};
}

}  // namespace pomgeo
