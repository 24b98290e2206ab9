// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/base/limits.hpp>

#include <fmt/format.h>

namespace pomgeo::limits {

void require(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit)
    throw InputError(fmt::format("{} {} are past the limit of {}", count, what, limit));
}

void require_sizes(std::size_t states, std::size_t observations, std::size_t actions) {
  require(states, names, "states");
  require(observations, names, "observations");
  require(actions, names, "actions");
  require(states * actions, pairs, "pairs of a state and an action");
  require(observations * actions, pairs, "pairs of an observation and an action");
}

}  // namespace pomgeo::limits
