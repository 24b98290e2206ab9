// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <future>
#include <iostream>
#include <memory>

#include "cli/commands.hpp"
#include "cli/common.hpp"
#include "cli/policy_option.hpp"

namespace pomgeo::cli {
namespace {

struct EvaluateArguments {
  ModelOptions model;
  CommonOptions common;
  std::optional<std::string> policy;
  bool value_only = false;
  bool law_only = false;
  double time_limit = 60;
  std::size_t size_limit = EvaluationOptions::default_digits;
};

// One solve can be silent for long, so this thread keeps the clock while another works.
PartialEvaluation evaluate_with_progress(const Pomdp& model, const Policy& policy,
                                         EvaluationOptions options) {
  constexpr std::array names{"recurrent classes", "value", "law", "law and the values", "gradient"};
  std::atomic<EvaluationPart> part = EvaluationPart::classes;
  std::atomic<double> share = 0;
  options.on_progress = [&](EvaluationPart current, double done) {
    part = current;
    share = done;
  };
  const double start = Deadline::now();
  auto job =
      std::async(std::launch::async, [&] { return evaluate_within(model, policy, options); });
  while (job.wait_for(std::chrono::milliseconds(500)) != std::future_status::ready) {
    const double done = share;
    std::cerr << fmt::format("\r\x1b[K{:.0f} s  finding the {}{}  (Ctrl-C prints what is known)",
                             Deadline::now() - start,
                             names.at(static_cast<std::size_t>(part.load())),
                             done > 0 ? fmt::format(": {:.0f}%", 100 * done) : "");
  }
  std::cerr << "\r\x1b[K";
  return job.get();
}

Exit run_evaluate(const EvaluateArguments& arguments) {
  const EvaluationOptions options{last_part(arguments.value_only, arguments.law_only),
                                  interruptible(arguments.time_limit), arguments.size_limit};
  const ModelFile file = arguments.model.read();
  const Pomdp& model = file.for_policies();
  const Policy policy = arguments.policy
                            ? policy_option(*arguments.policy, model, arguments.model.strict)
                            : uniform_policy(model);
  const PartialEvaluation result = isatty(STDERR_FILENO) != 0
                                       ? evaluate_with_progress(model, policy, options)
                                       : evaluate_within(model, policy, options);
  arguments.common.write(describe(model, policy, result));
  return result.limit == PartialEvaluation::Limit::none ? Exit::done : Exit::undecided;
}

}  // namespace

void add_evaluate(Command& root) {
  const auto arguments = std::make_shared<EvaluateArguments>();
  Command command = root.subcommand(
      "evaluate", "Exact reward, stationary law or occupancy, values and gradient of a policy",
      "pomgeo evaluate data/maze.json --policy policy.json");
  arguments->model.declare(command);
  command
      .input("--policy", arguments->policy,
             "A policy file, or the JSON result of solve (default: the uniform policy)")
      .flag("--value-only", arguments->value_only, "Stop at the reward")
      .flag("--law-only", arguments->law_only,
            "Stop at the reward and the stationary law or occupancy")
      .option("--time-limit", arguments->time_limit,
              "Seconds after which to print what is known, with status 3")
      .option("--size-limit", arguments->size_limit,
              "Leave out a table of more digits than this, with status 3");
  arguments->common.declare(command);
  command.run([arguments] { return run_evaluate(*arguments); });
}

}  // namespace pomgeo::cli
