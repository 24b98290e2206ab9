// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/claims/catalogue.hpp>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/random.hpp"

namespace pomgeo::test {

inline Pomdp data_model(const std::string& name) {
  return read_model(data_path(name + ".json")).for_policies();
}

inline Finding checked(std::string_view claim, const Pomdp& model,
                       const ClaimOptions& options = {}) {
  return verify(claim_named(claim), model, options);
}

inline std::int64_t count_at(const Finding& finding, std::string_view key) {
  return finding.evidence.at(key).as<std::int64_t>();
}

inline Vector fractions_in(const Datum& list) {
  Vector numbers;
  for (const Datum& item : list.as<List>()) numbers.push_back(item.as<Rational>());
  return numbers;
}

}  // namespace pomgeo::test
