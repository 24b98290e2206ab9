// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/evaluation.hpp>

#include <memory>

#include "cli/commands.hpp"
#include "cli/common.hpp"
#include "cli/policy_option.hpp"

namespace pomgeo::cli {

void add_evaluate(Command& root) {
  struct Options {
    ModelOptions model;
    CommonOptions common;
    std::optional<std::string> policy;
    bool law_only = false;
  };
  auto options = std::make_shared<Options>();
  Command command = root.subcommand(
      "evaluate", "Exact reward, stationary law or occupancy, values and gradient of a policy",
      "pomgeo evaluate data/maze.json --policy policy.json");
  options->model.declare(command);
  command
      .input("--policy", options->policy,
             "A policy file, or the JSON result of solve (default: the uniform policy)")
      .flag("--law-only", options->law_only,
            "Stop at the reward and the stationary law or occupancy");
  options->common.declare(command);
  command.run([options] {
    const ModelFile file = options->model.read();
    const Pomdp& model = file.for_policies();
    const Policy policy = options->policy
                              ? policy_option(*options->policy, model, options->model.strict)
                              : uniform_policy(model);
    options->common.write(options->law_only ? describe(model, policy, evaluate_law(model, policy))
                                            : describe(model, policy, evaluate(model, policy)));
    return Exit::done;
  });
}

}  // namespace pomgeo::cli
