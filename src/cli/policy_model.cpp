// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/describe.hpp>

#include "cli/commands.hpp"
#include "cli/family_options.hpp"
#include "cli/policy_option.hpp"

namespace pomgeo::cli {
namespace {

struct PolicyModelOptions {
  ModelOptions model;
  CommonOptions common;
  FamilyOptions families;
  std::optional<std::string> policy;
  bool neighbourliness = false;
  bool no_theorem = false;
  double time_limit = 60;
};

Exit run_policy_model(const PolicyModelOptions& options) {
  const ModelFile file = options.model.read();
  const Pomdp& model = file.for_policies();
  const std::vector<PolicyFamily> families = options.families.read(model);
  const PolicyFamily& first = families.front();
  if ((options.policy || options.neighbourliness) && families.size() > 1)
    throw InputError("--policy and --neighbourliness need one --family of one --size");

  Record result{{"observations", model.observation_count()},
                {"actions", model.action_count()},
                {"polytope_dimension", stochasticity(first.face)},
                {"bound", model.stochasticity_bound()},
                {"sharp_bound", model.sharp_stochasticity_bound()}};
  if (!options.families.sizes)
    result.add("sized_for_stochasticity", options.families.stochasticity_for(model));
  Table rows;
  for (const PolicyFamily& family : families)
    rows.emplace_back(describe(family, dimension_of(family, options.common.seed)));
  result.add("families", std::move(rows));

  if (options.policy) {
    const Policy policy = policy_option(*options.policy, model, options.model.strict);
    result.add("reachability", describe(model, reachability(first, support_of(policy))));
  }
  bool decided = true;
  if (options.neighbourliness) {
    const Deadline deadline = interruptible(options.time_limit);
    const SmallestMiss non_face =
        smallest_non_face(first, {!options.no_theorem, deadline.within(options.time_limit / 2)});
    const SmallestMiss missed = least_missed_stochasticity(first, {!options.no_theorem, deadline});
    result.append(describe_neighbourliness(model, non_face, missed));
    decided = non_face.decided() && missed.decided();
  }
  options.common.write(result);
  return decided ? Exit::done : Exit::undecided;
}

}  // namespace

void add_policy_model(Command& root) {
  const auto options = std::make_shared<PolicyModelOptions>();
  Command command =
      root.subcommand("policy-model", "Sizes, dimensions and closures of the policy models",
                      "pomgeo policy-model data/maze.json --family interaction --size 1,2,3,4,5");
  options->model.declare(command);
  options->families.declare(command, true);
  command
      .input("--policy", options->policy,
             "Decide whether the closure reaches this policy's support")
      .flag("--neighbourliness", options->neighbourliness,
            "Decide how neighbourly the family is, and which faces its closure holds")
      .flag("--no-theorem", options->no_theorem,
            "Prove the lower bounds of --neighbourliness by search, not by citation")
      .option("--time-limit", options->time_limit, "Seconds for --neighbourliness");
  options->common.declare(command);
  command.run([options] { return run_policy_model(*options); });
}

}  // namespace pomgeo::cli
