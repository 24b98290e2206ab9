// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/plots.hpp>

#include "convert.hpp"

namespace pomgeo::python {
namespace {

using figure::Scene;

Scene feasible_figure(const py::object& source) {
  const ModelFile file = model_of(source);
  const WithoutGil released;
  return figure::plot_feasible(file.for_sensor());
}

Scene pieces_figure(const py::object& source, double time_limit) {
  const ModelFile file = model_of(source);
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    return figure::plot_pieces(file.for_sensor(), deadline);
  });
}

Scene reward_figure(const py::object& source, const Names& names, double time_limit) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  std::vector<PolicyAxis> axes;
  for (const std::string& name : names) axes.push_back(policy_axis(model, name));
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    SolveOptions options;
    options.deadline = deadline.within(time_limit / 4);
    return figure::plot_reward(model, solve(model, options), axes, deadline);
  });
}

Scene graph_figure(const py::object& source, const py::object& given, double time_limit) {
  const ModelFile file = model_of(source);
  const Pomdp& model = given.is_none() ? file.for_sensor() : file.for_policies();
  Names repairs;
  const std::optional<Policy> policy = policy_of(given, model, repairs);
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    return figure::plot_transitions(model, policy, deadline);
  });
}

}  // namespace

void bind_figures(py::module_& module) {
  py::class_<Scene>(module, "Figure", "A drawing, which a notebook shows.")
      .def("svg", figure::to_svg)
      .def("_repr_svg_", figure::to_svg)
      .def("tikz", figure::to_tikz, py::kw_only(), "standalone"_a = false);
  module.def("plot_feasible", feasible_figure, "model"_a,
             "F, J and their intersection, for two states and two actions.");
  module.def("plot_pieces", pieces_figure, "model"_a, py::kw_only(), "time_limit"_a = 60,
             "G with some of its pieces.");
  module.def("plot_reward", reward_figure, "model"_a, "axes"_a = Names(), py::kw_only(),
             "time_limit"_a = 60,
             "The reward over one or two probabilities, each named \"observation:action\".");
  module.def("plot_graph", graph_figure, "model"_a, "policy"_a = py::none(), py::kw_only(),
             "time_limit"_a = 60, "The transition graph, laid out by Graphviz.");
}

}  // namespace pomgeo::python
