// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The frame around every piece of LaTeX.
#include <string_view>

namespace pomgeo {

/// A document's preamble and start, or for a fragment a comment with the packages that it needs:
/// amsmath, array, booktabs, graphicx and longtable.
[[nodiscard]] std::string_view latex_opening(bool standalone);
[[nodiscard]] std::string_view latex_closing(bool standalone);

}  // namespace pomgeo
