// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>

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
    const ModelFile file = options->model.read();
    options->common.write(describe(file, chain_structure(file.for_dynamics())));
    return Exit::done;
  });
}

}  // namespace pomgeo::cli
