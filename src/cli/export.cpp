// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/study/export.hpp>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {

void add_export(Command& root) {
  struct Options {
    ModelOptions model;
    CommonOptions common;
    std::string target;
    FaceOption face;
    bool equations_only = false;
    double time_limit = 60;
  };
  const auto options = std::make_shared<Options>();
  Command command = root.subcommand("export", "Write the problem for another tool",
                                    "pomgeo export data/maze.json --to pomdp --output maze.pomdp");
  options->model.declare(command);
  command.choice("--to", options->target, export_format_names(), "The format to write")
      .flag("--equations-only", options->equations_only, "For an algebra system, no formula")
      .option("--time-limit", options->time_limit, "Seconds for an algebra system's formula");
  options->face.declare(command);
  options->common.declare(command, {"text"});
  command.run([options] {
    const ModelFile file = options->model.read();
    const Pomdp& model = file.for_policies();
    const ExportOptions wanted{options->face.read(model), options->equations_only,
                               Deadline(options->time_limit)};
    options->common.write(
        [&](std::ostream& out) { export_model(out, model, options->target, wanted); });
    if (options->target == "pomdp")
      std::cerr
          << "pomgeo: note: this reads back as the same model under --first-observation sensor\n";
    return Exit::done;
  });
}

}  // namespace pomgeo::cli
