// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace pomgeo {

/// Runs `work` in a forked copy of this process, so that it can be stopped at any point.
/// Nothing if the deadline passes, if it needs `most_bytes` more memory, or if it fails.
[[nodiscard]] std::optional<std::string> run_in_child(const std::function<std::string()>& work,
                                                      const Deadline& deadline,
                                                      std::size_t most_bytes);

}  // namespace pomgeo
