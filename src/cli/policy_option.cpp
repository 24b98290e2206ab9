// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/policy_option.hpp"

#include <pomgeo/read/policy_file.hpp>

#include "cli/common.hpp"

namespace pomgeo::cli {

Policy policy_option(const std::string& path, const Pomdp& model, bool strict) {
  PolicyFile file = read_policy(path, model, strict);
  report_repairs(file.repairs);
  return std::move(file.policy);
}

Policy theta_option(const std::string& path, const Pomdp& model, bool strict) {
  PolicyFile file = read_theta(path, model, strict);
  report_repairs(file.repairs);
  return std::move(file.policy);
}

}  // namespace pomgeo::cli
