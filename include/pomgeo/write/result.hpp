// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/datum.hpp>

#include <iosfwd>

namespace pomgeo {

enum class ResultFormat { text, json, latex };

struct WriteOptions {
  ResultFormat format = ResultFormat::text;
  /// Significant digits of each decimal.
  std::size_t digits = 20;
  /// For LaTeX, a whole document instead of a fragment.
  bool standalone = false;
};

/// Writes any result. JSON gets "format_version" as its first key.
void write_result(std::ostream& out, const Record& result, const WriteOptions& options);

}  // namespace pomgeo
