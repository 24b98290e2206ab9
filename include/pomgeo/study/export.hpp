// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The problem, written for another tool.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>

#include <iosfwd>

namespace pomgeo {

/// These are for the computer algebra systems alone.
struct ExportOptions {
  /// The face whose formula and critical equations are written.
  std::optional<Support> face;
  /// Leave the formula out.
  bool equations_only = false;
  Deadline deadline;
};

[[nodiscard]] Names export_format_names();

/// @throws InputError for any other format, or a model or an option that does not fit this one.
void export_model(std::ostream& out, const Pomdp& model, std::string_view format,
                  const ExportOptions& options = {});

}  // namespace pomgeo
