// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>

#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {

void add_formula(Command& root) {
  struct Options {
    ModelOptions model;
    CommonOptions common;
    FaceOption face;
    std::string part = "all";
    double time_limit = 60;
  };
  const auto options = std::make_shared<Options>();
  Command command = root.subcommand(
      "formula", "The reward and stationary law as rational functions of the policy",
      "pomgeo formula data/example1-n3.json");
  options->model.declare(command);
  command
      .choice("--part", options->part, {"all", "reward", "equations"},
              "Only the reward, or only the equations that cut F ∩ J out of J")
      .option("--time-limit", options->time_limit, "Seconds before giving up");
  options->face.declare(command);
  options->common.declare(command);
  command.run([options] {
    const ModelFile file = options->model.read();
    const Pomdp& model = file.for_policies();
    const FormulaOptions wanted{options->face.read(model), options->part == "all",
                                Deadline(options->time_limit)};
    Record result = options->part == "equations" ? describe_criterion(model)
                                                 : describe(model, formula(model, wanted),
                                                            options->common.write_options().format);
    if (options->part != "reward")
      result.add("frequencies", describe(model, frequency_equations(model)));
    options->common.write(result);
    return Exit::done;
  });
}

}  // namespace pomgeo::cli
