// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/model_info.hpp>

#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {

void add_info(Command& root) {
  struct Options {
    ModelOptions model;
    CommonOptions common;
  };
  const auto options = std::make_shared<Options>();
  Command command = root.subcommand(
      "info", "Sizes, ambiguous observations, stochasticity bounds and chain structure",
      "pomgeo info data/maze.json");
  options->model.declare(command);
  options->common.declare(command);
  command.run([options] {
    options->common.write(describe(options->model.read()));
    return Exit::done;
  });
}

}  // namespace pomgeo::cli
