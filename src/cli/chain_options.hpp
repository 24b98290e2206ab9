// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/model/families.hpp>
#include <pomgeo/read/number.hpp>

#include "cli/command.hpp"

namespace pomgeo::cli {

/// --observations, --actions and --t, which choose a reset chain.
struct ChainOptions {
  std::size_t observations = 1;
  std::size_t actions = 3;
  std::string t = "1";

  void declare(Command& command) {
    command.option("--observations", observations, "U, the number of observations")
        .option("--actions", actions, "K, the number of actions")
        .option("--t", t, "The chance that the right action succeeds: one number, or UK");
  }

  [[nodiscard]] Pomdp model() const { return reset_chain(observations, actions, parse_numbers(t)); }
};

}  // namespace pomgeo::cli
