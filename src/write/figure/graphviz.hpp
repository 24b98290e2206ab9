// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>

#include <string>

namespace pomgeo::figure {

/// What `dot -Tplain` prints for a graph.
/// @throws InputError if Graphviz is missing or fails, and Stopped at the deadline.
[[nodiscard]] std::string graphviz_layout(const std::string& graph, const Deadline& deadline);

}  // namespace pomgeo::figure
