// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/export.hpp>
#include <pomgeo/write/plots.hpp>

#include <ostream>

#include "cli/commands.hpp"
#include "cli/family_options.hpp"

namespace pomgeo::cli {
namespace {

struct LearnCommandOptions {
  ModelOptions model;
  CommonOptions common;
  FamilyOptions families;
  LearnOptions learning;
  double solve_limit = 10;
};

Exit run_learn(const LearnCommandOptions& options) {
  const CommonOptions& common = options.common;
  const ModelFile file = options.model.read();
  const Pomdp& model = file.for_policies();
  LearningComparison comparison{options.learning, {}, {}};
  comparison.options.seed = common.seed;
  for (const PolicyFamily& family : options.families.read(model))
    comparison.families.push_back(learn(model, family, comparison.options));

  SolveOptions solving;
  if (options.families.face.path) solving.support = comparison.families.front().family.face;
  solving.deadline = interruptible(options.solve_limit);
  solving.threads = common.threads;
  comparison.optimum = solve(model, solving);

  if (common.format == "csv")
    common.write([&](std::ostream& out) { write_learning_csv(out, comparison); });
  else if (common.format == "svg")
    common.write(
        [&](std::ostream& out) { out << figure::to_svg(figure::plot_learning(comparison)); });
  else if (common.format == "tikz")
    common.write([&](std::ostream& out) {
      out << figure::to_tikz(figure::plot_learning(comparison), common.standalone);
    });
  else
    common.write(describe(model, comparison, common.format == "json"));
  return Exit::done;
}

}  // namespace

void add_learn(Command& root) {
  const auto options = std::make_shared<LearnCommandOptions>();
  Command command = root.subcommand("learn", "Policy gradient (GPOMDP) beside the exact optimum",
                                    "pomgeo learn data/maze.json --size 2,3 --iterations 1000");
  options->model.declare(command);
  options->families.declare(command, false);
  LearnOptions& learning = options->learning;
  command.option("--iterations", learning.iterations, "Gradient steps in each run")
      .option("--steps", learning.steps, "Simulated steps for each gradient estimate")
      .option("--rate", learning.rate, "The learning rate, for rewards scaled to at most 1")
      .option("--trace", learning.trace, "GPOMDP's beta (default: 0.9, or 1 with a discount)")
      .option("--spread", learning.spread, "The largest size of a parameter at the start")
      .option("--runs", learning.runs, "Independent repetitions")
      .option("--points", learning.points, "Points on each curve")
      .option("--solve-limit", options->solve_limit, "Seconds for finding the optimum");
  options->common.declare(command, {"text", "json", "latex", "csv", "svg", "tikz"});
  command.run([options] { return run_learn(*options); });
}

}  // namespace pomgeo::cli
