// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/study/export.hpp>
#include <pomgeo/study/report.hpp>
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/plots.hpp>

#include "convert.hpp"

namespace pomgeo::python {
namespace {

using Size = std::optional<std::size_t>;

Result run_formula(const py::object& source, const py::object& support, bool law,
                   double time_limit) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  const std::optional<Support> face = face_of(support, model);
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    return Result(describe(model, formula(model, {face, law, deadline})), file.repairs());
  });
}

Result run_equations(const py::object& source) {
  const ModelFile file = model_of(source);
  const WithoutGil released;
  return Result(describe(file.for_policies(), frequency_equations(file.for_policies())),
                file.repairs());
}

std::string run_export(const py::object& source, const std::string& format,
                       const py::object& support, bool equations_only, double time_limit) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  const std::optional<Support> face = face_of(support, model);
  return text_of(time_limit, [&](std::ostream& out, const Deadline& deadline) {
    export_model(out, model, format, {face, equations_only, deadline});
  });
}

/// By default in the size that Section 5 guarantees.
PolicyFamily chosen_family(const Pomdp& model, const std::string& name, Size size) {
  return size ? policy_family(model, family_kind(name), *size)
              : guaranteed_family(model, family_kind(name), model.stochasticity_bound());
}

Result run_policy_model(const py::object& source, const std::string& name, Size size,
                        std::uint64_t seed) {
  const ModelFile file = model_of(source);
  const PolicyFamily family = chosen_family(file.for_policies(), name, size);
  const WithoutGil released;
  return Result(describe(family, dimension_of(family, seed)), file.repairs());
}

Result run_reachability(const py::object& source, const py::object& support,
                        const std::string& name, Size size) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  const Support face = face_of(support, model).value_or(full_support(model));
  const WithoutGil released;
  return Result(describe(model, reachability(chosen_family(model, name, size), face)),
                file.repairs());
}

Result run_neighbourliness(const py::object& source, const std::string& name, Size size,
                           bool use_theorem, double time_limit) {
  const ModelFile file = model_of(source);
  const PolicyFamily family = chosen_family(file.for_policies(), name, size);
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    const SmallestMiss non_face =
        smallest_non_face(family, {use_theorem, deadline.within(time_limit / 2)});
    return Result(
        describe_neighbourliness(file.for_policies(), non_face,
                                 least_missed_stochasticity(family, {use_theorem, deadline})),
        file.repairs());
  });
}

Result run_learn(const py::object& source, const std::string& name,
                 const std::optional<Indices>& sizes, std::size_t iterations, std::size_t steps,
                 double rate, std::optional<double> trace, std::size_t runs, double solve_limit,
                 std::uint64_t seed) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  LearningComparison comparison;
  LearnOptions& options = comparison.options;
  options.iterations = iterations;
  options.steps = steps;
  options.rate = rate;
  options.trace = trace;
  options.runs = runs;
  options.seed = seed;
  if (sizes && sizes->empty()) throw InputError("sizes is empty");
  Result result = interruptibly(Deadline::never, [&](const Deadline& deadline) {
    options.deadline = deadline;
    for (const std::size_t size : sizes.value_or(Indices{chosen_family(model, name, {}).size}))
      comparison.families.push_back(learn(model, chosen_family(model, name, size), options));
    SolveOptions solving;
    solving.deadline = deadline.within(solve_limit);
    comparison.optimum = solve(model, solving);
    return Result(describe(model, comparison, true), file.repairs());
  });
  result.figure = figure::plot_learning(comparison);
  return result;
}

std::string run_report(const py::object& source, const std::string& title, double time_limit,
                       std::size_t digits, std::size_t threads, std::uint64_t seed) {
  const ModelFile file = model_of(source);
  digits = checked_digits(digits);
  return text_of(time_limit, [&](std::ostream& out, const Deadline& deadline) {
    write_html(out, report(file, {title, deadline, checked_threads(threads), seed}), digits);
  });
}

}  // namespace

void bind_studies(py::module_& module) {
  const py::none none;
  module.def("formula", run_formula, "model"_a, py::kw_only(), "support"_a = none, "law"_a = true,
             "time_limit"_a = 60, "The reward and the law as rational functions of the policy.");
  module.def("equations", run_equations, "model"_a,
             "The polynomials that cut the attainable frequencies out of J.");
  module.def("export", run_export, "model"_a, "to"_a = "json", py::kw_only(), "support"_a = none,
             "equations_only"_a = false, "time_limit"_a = 60,
             "The problem as the text of a file for another tool.");
  module.def("policy_model", run_policy_model, "model"_a, "family"_a = "interaction",
             "size"_a = none, py::kw_only(), "seed"_a = 0,
             "The parameters and the dimension of a family of policies.");
  module.def("reachability", run_reachability, "model"_a, "support"_a, "family"_a = "interaction",
             "size"_a = none, "Whether an exponential family's closure reaches a support.");
  module.def("neighbourliness", run_neighbourliness, "model"_a, "family"_a = "interaction",
             "size"_a = none, py::kw_only(), "use_theorem"_a = true, "time_limit"_a = 60,
             "How neighbourly an exponential family is, and which faces its closure holds.");
  const LearnOptions usual;
  module.def("learn", run_learn, "model"_a, "family"_a = "interaction", "sizes"_a = none,
             py::kw_only(), "iterations"_a = usual.iterations, "steps"_a = usual.steps,
             "rate"_a = usual.rate, "trace"_a = none, "runs"_a = usual.runs, "solve_limit"_a = 10,
             "seed"_a = 0, "Policy gradient (GPOMDP) beside the exact optimum.");
  module.def("report", run_report, "model"_a, "title"_a = "POMDP", py::kw_only(),
             "time_limit"_a = 60, "digits"_a = 20, "threads"_a = 0, "seed"_a = 0,
             "One self-contained HTML page about a model.");
}

}  // namespace pomgeo::python
