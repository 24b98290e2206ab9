// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/bilinear_program.hpp>
#include <pomgeo/write/formula.hpp>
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
  FaceOption face;
  bool equations_only = false;
  double time_limit = 60;
};

struct ExportFormat {
  std::string name;
  void (*write)(std::ostream& out, const Pomdp& model, const ExportOptions& options);
};

template <AlgebraSystem system>
void export_algebra(std::ostream& out, const Pomdp& model, const ExportOptions& options) {
  std::optional<Formula> functions;
  if (!options.equations_only)
    functions = formula(model, {options.face.read(model), true, Deadline(options.time_limit)});
  write_algebra_script(out, system, model, frequency_equations(model), functions);
}

std::vector<ExportFormat> export_formats() {
  return {
      {"json", [](auto& out, auto& model, auto&) { write_json_model(out, model); }},
      {"pomdp",
       [](auto& out, auto& model, auto&) {
         write_pomdp_model(out, model);
         std::cerr << "note: this reads back as the same model under --first-observation sensor\n";
       }},
      {"lp", [](auto& out, auto& model, auto&) { write_bilinear_program(out, model); }},
      {"singular", export_algebra<AlgebraSystem::singular>},
      {"macaulay2", export_algebra<AlgebraSystem::macaulay2>},
      {"sympy", export_algebra<AlgebraSystem::sympy>},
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
  command.flag("--equations-only", options->equations_only, "For an algebra system, no formula")
      .option("--time-limit", options->time_limit, "Seconds for an algebra system's formula");
  options->face.declare(command);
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
