// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/read/policy_file.hpp>
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/export.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <memory>

#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {
namespace {

struct SolveArguments {
  ModelOptions model;
  CommonOptions common;
  double time_limit = 60;
  std::optional<std::string> gap;
  std::optional<std::string> support;
  std::optional<std::size_t> max_stochasticity;
  std::optional<std::string> certificate;
  bool all_optima = false;
  bool no_polynomials = false;
};

constexpr std::string_view erase_line = "\r\x1b[K";

void show_progress(const SolveProgress& progress) {
  std::cerr << erase_line
            << (progress.finishing
                    ? fmt::format("value {:.10g}; finding minimal polynomials (Ctrl-C skips them)",
                                  progress.value)
                    : fmt::format("{:.0f} s  {} nodes  value {:.10g}  bound {:.10g}",
                                  progress.seconds, progress.nodes, progress.value,
                                  progress.bound));
}

Exit run_solve(const SolveArguments& arguments) {
  SolveOptions options;
  options.deadline = interruptible(arguments.time_limit);
  const ModelFile file = arguments.model.read();
  const Pomdp& model = file.for_policies();
  if (arguments.gap) options.gap = number_option("--gap", *arguments.gap);
  if (arguments.support) options.support = read_support(*arguments.support, model);
  options.max_stochasticity = arguments.max_stochasticity;
  options.all_optima = arguments.all_optima;
  options.certificate = arguments.certificate.has_value();
  options.polynomials = !arguments.no_polynomials;
  options.digits = arguments.common.digits;
  options.threads = arguments.common.threads;
  options.seed = arguments.common.seed;
  if (isatty(STDERR_FILENO) != 0) options.on_progress = show_progress;

  const Solution solution = solve(model, options);
  if (options.on_progress) std::cerr << erase_line;
  arguments.common.write(describe(model, options, solution));
  if (solution.certificate)
    write_output(*arguments.certificate,
                 [&](std::ostream& out) { write_certificate(out, model, *solution.certificate); });
  return solution.finished ? Exit::done : Exit::undecided;
}

}  // namespace

void add_solve(Command& root) {
  const auto arguments = std::make_shared<SolveArguments>();
  Command command = root.subcommand("solve", "The globally optimal memoryless policy, with proof",
                                    "pomgeo solve data/maze.json --digits 30");
  arguments->model.declare(command);
  command.option("--time-limit", arguments->time_limit, "Seconds after which to print an enclosure")
      .option("--gap", arguments->gap, "Stop at this relative gap, with no algebraic finish")
      .input("--support", arguments->support, "A file of the actions allowed on each observation")
      .option("--max-stochasticity", arguments->max_stochasticity,
              "The highest dimension of the policy's face; 0 is deterministic")
      .output("--certificate", arguments->certificate, "Write a proof of the bound, for `check`")
      .flag("--all-optima", arguments->all_optima,
            "Decide whether the optimum is unique, and list all")
      .flag("--no-polynomials", arguments->no_polynomials,
            "Prove the optimum, but only enclose its numbers");
  arguments->common.declare(command);
  command.run([arguments] { return run_solve(*arguments); });
}

}  // namespace pomgeo::cli
