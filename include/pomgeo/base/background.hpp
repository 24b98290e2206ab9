// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

namespace pomgeo {

/// Runs `work` on a thread of its own, for computations that can be deaf to a deadline during one
/// long library call. If the wait is given up, the deadline that `work` was handed expires, and its
/// thread ends at its next look at it. So `work` must own all that it uses.
/// @throws Stopped with the cause: the deadline, `most_bytes` more memory in use, or a failure.
void run_in_background(std::function<void(const Deadline&)> work, const Deadline& deadline,
                       std::size_t most_bytes);

/// The same, for work with a result.
template <class Work>
[[nodiscard]] auto compute_in_background(Work work, const Deadline& deadline,
                                         std::size_t most_bytes) {
  const auto result = std::make_shared<std::optional<decltype(work(deadline))>>();
  run_in_background([result, own = std::move(work)](const Deadline& stop) { *result = own(stop); },
                    deadline, most_bytes);
  return std::move(**result);
}

}  // namespace pomgeo
