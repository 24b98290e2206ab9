// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Options that name a file of probabilities. Their repairs go to `report_repairs`.
#include <pomgeo/model/policy.hpp>

namespace pomgeo::cli {

[[nodiscard]] Policy policy_option(const std::string& path, const Pomdp& model, bool strict);
[[nodiscard]] Policy theta_option(const std::string& path, const Pomdp& model, bool strict);

}  // namespace pomgeo::cli
