// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// What `verify`, `ortner`, `closed-form` and `reproduce` share.
#include <pomgeo/claims/finding.hpp>

#include "cli/common.hpp"

namespace pomgeo::cli {

[[nodiscard]] Exit exit_for(Verdict verdict);

/// The deadline, the threads and the seed.
[[nodiscard]] ClaimOptions claim_options(const CommonOptions& common, double seconds);

/// --policies, --target, --lambda and --varying.
struct OrtnerOptions {
  std::optional<std::string> policies;
  std::optional<std::string> target;
  std::optional<std::string> lambda;
  std::optional<std::string> varying;

  void declare(Command& command);
  [[nodiscard]] bool given() const { return policies || target || lambda || varying; }
  [[nodiscard]] OrtnerRequest request() const;
};

}  // namespace pomgeo::cli
