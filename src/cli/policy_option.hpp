// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Options that name a file of probabilities. Repairs are reported on standard error.
#include <pomgeo/model/policy.hpp>

namespace pomgeo::cli {

void note_each(const std::vector<std::string>& repairs);

[[nodiscard]] Policy policy_option(const std::string& path, const Pomdp& model, bool strict);
[[nodiscard]] Policy theta_option(const std::string& path, const Pomdp& model, bool strict);

}  // namespace pomgeo::cli
