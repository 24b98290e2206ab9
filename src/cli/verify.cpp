// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/vertices.hpp>
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/export.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/claim_options.hpp"
#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/policy_option.hpp"

namespace pomgeo::cli {
namespace {

struct VerifyOptions {
  std::string claim;
  ModelOptions model;
  CommonOptions common;
  bool list = false;
  bool evidence = false;
  std::optional<double> time_limit;
  std::optional<std::string> policy;
  std::optional<std::string> other_policy;
  std::optional<std::string> theta;
  OrtnerOptions ortner;
  std::optional<std::string> base;
  std::optional<std::size_t> samples;
  std::optional<std::size_t> random;
  std::optional<std::size_t> states;
  std::optional<std::size_t> observations;
  std::optional<std::size_t> actions;
  std::optional<std::size_t> successors;
  std::optional<std::size_t> noise;
  std::optional<std::string> save;

  void declare(Command& command) {
    command.option("CLAIM", claim, "A name from --list, or all");
    model.declare(command, false);
    command.flag("--list", list, "Name the claims")
        .flag("--evidence", evidence, "With all, print each claim's evidence, as JSON always does")
        .option("--time-limit", time_limit,
                "Seconds for each check (default: 60; all: 10; --random: 2)")
        .input("--policy", policy, "The policy that the claim is about (default: a seeded one)")
        .input("--other-policy", other_policy, "The policy that Lemma 16 compares with it")
        .input("--theta", theta, "The policy on the ambiguous observations (default: uniform)");
    ortner.declare(command);
    command
        .option("--base", base,
                "The action of the other states, or a digit for each (default: the first)")
        .option("--samples", samples,
                "Seeded targets, where there are too many to try (default: 8)")
        .option("--random", random, "Check this many seeded models instead of MODEL")
        .option("--states", states, "States of a random model (default: 5), or of Xi")
        .option("--observations", observations, "Its observations (default: 3)")
        .option("--actions", actions, "Its actions (default: 3)")
        .option("--successors", successors, "Its next states for each action (default: all)")
        .option("--noise", noise, "Its observations that each state can show (default: 1)")
        .output("--save", save,
                "The file for a counterexample (default: CLAIM-counterexample-SEED.json)");
    common.declare(command);
  }

  [[nodiscard]] ClaimOptions checks(double seconds) const {
    ClaimOptions options = claim_options(common, seconds);
    options.ortner = ortner.request();
    options.ortner.base = base;
    if (samples) options.ortner.samples = *samples;
    return options;
  }

  void read_policies(const ModelFile& file, ClaimOptions& options) const {
    if (policy) options.policy = policy_option(*policy, file.for_policies(), model.strict);
    if (other_policy)
      options.other_policy = policy_option(*other_policy, file.for_policies(), model.strict);
    if (theta) options.theta = theta_option(*theta, file.for_sensor(), model.strict);
  }
};

// An option that was silently ignored would let a user believe that it had been checked.
void refuse_unread_options(const Claim& claim, const VerifyOptions& options) {
  const auto refuse = [&](bool given, std::string_view input, std::string_view what) {
    if (!given || std::ranges::count(claim.inputs, input) > 0) return;
    std::string readers;
    for (const Claim& other : all_claims())
      if (std::ranges::count(other.inputs, input) > 0) readers += fmt::format(" {}", other.name);
    throw InputError(fmt::format("{} takes no {}; these claims do:{}", claim.name, what, readers));
  };
  refuse(options.policy.has_value(), "policy", "--policy");
  refuse(options.other_policy.has_value(), "other-policy", "--other-policy");
  refuse(options.theta.has_value(), "theta", "--theta");
  refuse(options.ortner.given() || options.base || options.samples, "policies",
         "options of Ortner's formula");
}

/// The default name is known only after the search, too late to refuse a result of the same name.
std::string counterexample_path(const Claim& claim, std::uint64_t seed,
                                const VerifyOptions& options) {
  if (options.save) return *options.save;
  const std::string stem = fmt::format("{}-counterexample-{}", claim.name, seed);
  const bool taken = collide({"", stem + ".json", FileUse::Access::written},
                             {"", options.common.output.value_or("-"), FileUse::Access::written});
  return stem + (taken ? ".model.json" : ".json");
}

Exit verify_random(const Claim& claim, const VerifyOptions& options) {
  if (!options.model.path.empty() || options.policy || options.other_policy || options.theta)
    throw InputError("--random makes its own models, so it takes no MODEL and no policy files");
  SearchOptions search{
      *options.random, {}, options.time_limit.value_or(2), options.checks(Deadline::never)};
  search.family.states = options.states.value_or(5);
  search.family.observations = options.observations.value_or(3);
  search.family.actions = options.actions.value_or(3);
  search.family.successors = options.successors.value_or(0);
  search.family.observations_per_state = options.noise.value_or(1);
  if (options.model.average &&
      (options.model.discount || claim.criterion == Claim::Needs::discounted))
    throw InputError("--average conflicts with the discount of these models");
  search.family.criterion = criterion_option(options.model.discount.value_or("1"));
  const SearchResult result = search_counterexamples(claim, search);
  Record record = describe(claim, result);
  if (result.smallest) {
    const std::string path = counterexample_path(claim, result.smallest->seed, options);
    write_output(path, [&](std::ostream& out) { write_json_model(out, result.smallest->model); });
    record.add("saved_as", path);
  }
  options.common.write(record);
  return exit_for(result.verdict());
}

Exit verify_everything(const VerifyOptions& options) {
  const ModelFile file = options.model.read();
  ClaimOptions checks = options.checks(Deadline::never);
  options.read_policies(file, checks);
  const std::vector<Finding> findings = verify_all(file, options.time_limit.value_or(10), checks);
  options.common.write(
      describe(file, findings, options.evidence || options.common.format == "json"));
  return exit_for(overall_verdict(findings));
}

Exit verify_one(const Claim& claim, const VerifyOptions& options) {
  ClaimOptions checks = options.checks(options.time_limit.value_or(60));
  if (options.states) {
    require_between("--states", *options.states, 1, 8);
    const Finding finding = check_kirchhoff(*options.states, checks.deadline);
    options.common.write(describe(claim, finding));
    return exit_for(finding.verdict);
  }
  const ModelFile file = options.model.read();
  options.read_policies(file, checks);
  const Finding finding = verify(claim, claim.view_of(file), checks);
  options.common.write(describe(claim, file, finding));
  return exit_for(finding.verdict);
}

Exit run_verify(const VerifyOptions& options) {
  if (options.list) {
    options.common.write(describe(all_claims()));
    return Exit::done;
  }
  if (options.claim.empty()) throw InputError("name a CLAIM, or all; verify --list shows them");
  const bool all = options.claim == "all";
  if (!all) refuse_unread_options(claim_named(options.claim), options);
  if (options.random && all) throw InputError("--random takes one claim, not all");
  if (options.random) return verify_random(claim_named(options.claim), options);

  const bool by_size = options.claim == "kirchhoff" && options.states && options.model.path.empty();
  if ((options.states && !by_size) || options.observations || options.actions ||
      options.successors || options.noise || options.save)
    throw InputError("the sizes of a model, and --save, go with --random");
  if (options.model.path.empty() && !by_size) throw InputError("give a MODEL, or --random N");
  return all ? verify_everything(options) : verify_one(claim_named(options.claim), options);
}

}  // namespace

void add_verify(Command& root) {
  const auto options = std::make_shared<VerifyOptions>();
  Command command = root.subcommand("verify", "Check a theorem on a model, or on random ones",
                                    "pomgeo verify stochasticity data/maze.json");
  options->declare(command);
  command.run([options] { return run_verify(*options); });
}

}  // namespace pomgeo::cli
