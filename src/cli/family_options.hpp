// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The options that choose policy families.
#include <pomgeo/learn/family.hpp>

#include "cli/common.hpp"

namespace pomgeo::cli {

/// --family, --size, --stochasticity and --support.
struct FamilyOptions {
  std::string family;
  std::optional<std::string> sizes;
  std::optional<std::size_t> stochasticity;
  FaceOption face;

  /// With `offer_all`, the default is every kind of family.
  void declare(Command& command, bool offer_all);
  [[nodiscard]] std::size_t stochasticity_for(const Pomdp& model) const;
  /// Each chosen kind in each size; by default, in the size that Section 5 guarantees.
  [[nodiscard]] std::vector<PolicyFamily> read(const Pomdp& model) const;
};

}  // namespace pomgeo::cli
