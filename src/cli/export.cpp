// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/model_file.hpp>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {
namespace {

struct ExportOptions {
  ModelOptions model;
  CommonOptions common;
  std::string target;
};

struct ExportFormat {
  std::string name;
  void (*write)(std::ostream& out, const Pomdp& model, const ExportOptions& options);
};

std::vector<ExportFormat> export_formats() {
  return {
      {"json", [](auto& out, auto& model, auto&) { write_json_model(out, model); }},
      {"pomdp",
       [](auto& out, auto& model, auto&) {
         write_pomdp_model(out, model);
         std::cerr << "note: this reads back as the same model under --first-observation sensor\n";
       }},
  };
}

}  // namespace

void add_export(Command& root) {
  const auto options = std::make_shared<ExportOptions>();
  Command command = root.subcommand("export", "Write the problem for another tool",
                                    "pomgeo export data/maze.json --to pomdp --output maze.pomdp");
  options->model.declare(command);
  std::vector<std::string> names;
  for (const ExportFormat& format : export_formats()) names.push_back(format.name);
  command.choice("--to", options->target, names, "The format to write");
  options->common.declare(command, {"text"});
  command.run([options] {
    const ModelFile file = options->model.read();
    for (const ExportFormat& format : export_formats())
      if (format.name == options->target)
        options->common.write(
            [&](std::ostream& out) { format.write(out, file.for_policies(), *options); });
    return Exit::done;
  });
}

}  // namespace pomgeo::cli
