// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/plots.hpp>

#include <algorithm>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/policy_option.hpp"
#include "cli/polytope_options.hpp"

namespace pomgeo::cli {
namespace {

struct PlotArguments {
  std::string name;
  PolytopeOptions polytope;
  CommonOptions common;
  std::optional<std::string> policy;
  std::optional<std::string> x;
  std::optional<std::string> y;
  double time_limit = 60;

  void require_fit() const {
    if (policy && name != "graph") throw InputError("--policy is only for graph");
    if (common.format == "dot" && name != "graph")
      throw InputError("--format dot is only for graph");
    if ((x || y) && name != "reward") throw InputError("--x and --y are only for reward");
    if (y && !x) throw InputError("--y needs --x");
    if (std::ranges::count(polytope_names(), name) > 0) return;
    if (polytope.theta || polytope.states)
      throw InputError(name + " takes neither --theta nor --states");
    if (polytope.model.path.empty()) throw InputError("MODEL is required");
  }

  /// The file's own states, unless a policy needs the derived model.
  [[nodiscard]] Pomdp graph_model(const ModelFile& file) const {
    if (policy) return file.for_policies();
    return file.is_derived(file.for_sensor()) ? file.for_dynamics().fully_observed()
                                              : file.for_sensor();
  }

  [[nodiscard]] std::optional<Policy> policy_for(const Pomdp& model) const {
    if (!policy) return std::nullopt;
    return policy_option(*policy, model, polytope.model.strict);
  }
};

figure::Scene reward_scene(const PlotArguments& arguments, const Pomdp& model,
                           const Deadline& deadline) {
  std::vector<PolicyAxis> axes;
  for (const auto& name : {arguments.x, arguments.y})
    if (name) axes.push_back(policy_axis(model, *name));
  // Bad axes are refused before the search.
  if (!axes.empty()) RewardSection(model, uniform_policy(model), axes);
  SolveOptions options;
  options.deadline = deadline.within(arguments.time_limit / 4);
  options.threads = arguments.common.threads;
  options.seed = arguments.common.seed;
  return figure::plot_reward(model, solve(model, options), axes, deadline);
}

figure::Scene chosen_scene(const PlotArguments& arguments) {
  const Deadline deadline(arguments.time_limit);
  const std::string& name = arguments.name;
  if (std::ranges::count(polytope_names(), name) > 0)
    return figure::plot_polytope(arguments.polytope.choose(polytope_kind(name)).polytope, deadline);
  const ModelFile file = arguments.polytope.model.read();
  if (name == "feasible") return figure::plot_feasible(file.for_sensor());
  if (name == "pieces") return figure::plot_pieces(file.for_sensor(), deadline);
  if (name == "reward") return reward_scene(arguments, file.for_policies(), deadline);
  const Pomdp model = arguments.graph_model(file);
  return figure::plot_transitions(model, arguments.policy_for(model), deadline);
}

std::string plotted(const PlotArguments& arguments) {
  arguments.require_fit();
  if (arguments.common.format == "svg") return figure::to_svg(chosen_scene(arguments));
  if (arguments.common.format != "dot")
    return figure::to_tikz(chosen_scene(arguments), arguments.common.standalone);
  const ModelFile file = arguments.polytope.model.read();
  const Pomdp model = arguments.graph_model(file);
  return figure::transition_dot(model, arguments.policy_for(model));
}

}  // namespace

void add_plot(Command& root) {
  Command command =
      root.subcommand("plot", "Draw a polytope, the feasible set, the reward or the transitions",
                      "pomgeo plot feasible data/example4.json --output feasible.svg");
  const auto arguments = std::make_shared<PlotArguments>();
  Names figures = polytope_names();
  figures.insert(figures.end(), {"feasible", "pieces", "reward", "graph"});
  command.choice("FIGURE", arguments->name, figures,
                 "A polytope of dimension up to 3, or another figure");
  arguments->polytope.declare(command);
  arguments->common.declare(command, {"svg", "tikz", "latex", "dot"});
  command.input("--policy", arguments->policy, "For graph, a policy file or a result of solve")
      .option("--x", arguments->x, "For reward, the probability to vary, as OBSERVATION:ACTION")
      .option("--y", arguments->y, "For reward, a second probability")
      .option("--time-limit", arguments->time_limit,
              "Seconds in all; reward searches for a quarter of them")
      .run([arguments] {
        const std::string text = plotted(*arguments);
        arguments->common.write([&](std::ostream& out) { out << text; });
        return Exit::done;
      });
}

}  // namespace pomgeo::cli
