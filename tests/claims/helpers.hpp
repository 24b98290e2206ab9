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

inline std::vector<Policy> deterministic_policies(const Pomdp& model) {
  std::vector<Indices> choices{{}};
  for (std::size_t s = 0; s < model.observation_count(); ++s) {
    std::vector<Indices> longer;
    for (const Indices& choice : choices)
      for (const std::size_t a : model.actions_on(s)) longer.emplace_back(choice).push_back(a);
    choices = longer;
  }
  std::vector<Policy> policies;
  policies.reserve(choices.size());
  for (const Indices& choice : choices) policies.push_back(deterministic_policy(model, choice));
  return policies;
}

}  // namespace pomgeo::test
