// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/family_options.hpp"

#include <pomgeo/base/error.hpp>

#include <sstream>

namespace pomgeo::cli {
namespace {

constexpr std::size_t largest_family_size = 100'000;

Indices family_sizes(const std::string& text) {
  Indices sizes;
  std::istringstream items(text + ',');
  for (std::string item; std::getline(items, item, ',');) {
    const Rational size = number_option("--size", item);
    if (size.get_den() != 1 || size < 0 || size > largest_family_size)
      throw InputError("--size: " + item + " is not a whole number from 0 to 100000");
    sizes.push_back(size.get_num().get_ui());
  }
  return sizes;
}

}  // namespace

void FamilyOptions::declare(Command& command, bool offer_all) {
  std::vector<std::string> names(family_names.begin(), family_names.end());
  if (offer_all) names.insert(names.begin(), "all");
  family = names.front();
  command.choice("--family", family, names, "The kind of policy model")
      .option("--size", sizes,
              "k, d or the hidden units, such as 3 or 1,2,3 (default: what Section 5 guarantees)")
      .option("--stochasticity", stochasticity,
              "The m for which that size is guaranteed (default: |U|(|A|-1))");
  face.declare(command);
}

std::size_t FamilyOptions::stochasticity_for(const Pomdp& model) const {
  if (!stochasticity) return model.stochasticity_bound();
  require_between("--stochasticity", *stochasticity, 0,
                  model.observation_count() * (model.action_count() - 1));
  return *stochasticity;
}

std::vector<PolicyFamily> FamilyOptions::read(const Pomdp& model) const {
  if (sizes && stochasticity) throw InputError("--size and --stochasticity exclude each other");
  const std::optional<Support> support = face.read(model);
  std::vector<PolicyFamily> families;
  for (const std::string_view name : family_names) {
    if (family != name && family != "all") continue;
    PolicyFamily chosen = guaranteed_family(model, family_kind(name), stochasticity_for(model));
    if (support) chosen.face = *support;
    for (const std::size_t size : sizes ? family_sizes(*sizes) : Indices{chosen.size})
      families.emplace_back(chosen).size = size;
  }
  return families;
}

}  // namespace pomgeo::cli
