// SPDX-License-Identifier: GPL-3.0-or-later
// Whatever reads as a policy, a theta or a support must be one.
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/read/policy_file.hpp>

#include <algorithm>

#include "fuzz.hpp"

void pomgeo::fuzz::run(std::string_view text) {
  static const Pomdp model = parse_model(R"json({
    "observations": ["dark", "lit", "(start)"], "actions": ["a", "0", "1"],
    "observation": [[1, 0, 0], [1, 0, 0], [0, 1, 0]],
    "transition": [[[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
                   [[1, 0, 0], [0, 1, 0], null]]})json",
                                         "model")
                                 .for_policies();
  for (const auto parse : {parse_policy, parse_theta})
    if (const auto file = unless_refused([&] { return parse(text, "fuzz", model, false); }))
      require_policy(model, file->policy);
  if (const auto face = unless_refused([&] { return parse_support(text, "fuzz", model); }))
    for (std::size_t s = 0; s < model.observation_count(); ++s)
      require(!face->at(s).empty() && std::ranges::includes(model.actions_on(s), face->at(s)));
}
