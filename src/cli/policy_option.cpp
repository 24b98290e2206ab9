// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/policy_option.hpp"

#include <pomgeo/read/policy_file.hpp>
#include <pomgeo/write/escape.hpp>

#include <iostream>

namespace pomgeo::cli {

void note_each(const std::vector<std::string>& repairs) {
  for (const std::string& repair : repairs)
    std::cerr << "pomgeo: note: " << terminal_text(repair) << '\n';
}

Policy policy_option(const std::string& path, const Pomdp& model, bool strict) {
  PolicyFile file = read_policy(path, model, strict);
  note_each(file.repairs);
  return std::move(file.policy);
}

Policy theta_option(const std::string& path, const Pomdp& model, bool strict) {
  PolicyFile file = read_theta(path, model, strict);
  note_each(file.repairs);
  return std::move(file.policy);
}

}  // namespace pomgeo::cli
