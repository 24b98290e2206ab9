// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/checker/checker.hpp>
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/export.hpp>

#include "convert.hpp"

namespace pomgeo::python {
namespace {

Result run_evaluate(const py::object& source, const py::object& given, bool value_only,
                    bool law_only, double time_limit, std::size_t size_limit) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  Names repairs = file.repairs();
  const Policy policy = policy_of(given, model, repairs).value_or(uniform_policy(model));
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    const EvaluationOptions options{last_part(value_only, law_only), deadline, size_limit};
    return Result(describe(model, policy, evaluate_within(model, policy, options)), repairs);
  });
}

Result run_solve(const py::object& source, double time_limit, const py::object& gap,
                 const py::object& support, std::optional<std::size_t> max_stochasticity,
                 bool certificate, bool all_optima, bool polynomials, std::size_t threads,
                 std::uint64_t seed) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  SolveOptions options;
  if (!gap.is_none()) options.gap = number_of(gap);
  options.support = face_of(support, model);
  options.max_stochasticity = max_stochasticity;
  options.certificate = certificate;
  options.all_optima = all_optima;
  options.polynomials = polynomials;
  options.threads = checked_threads(threads);
  options.seed = seed;
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    options.deadline = deadline;
    const Solution solution = solve(model, options);
    Result result(describe(model, options, solution), file.repairs());
    if (solution.certificate) {
      std::ostringstream text;
      write_certificate(text, model, *solution.certificate);
      result.attachments.add("certificate", std::move(text).str());
    }
    return result;
  });
}

Result run_check(const py::object& source, const py::object& given) {
  const ModelFile file = model_of(source);
  const Pomdp& model = file.for_policies();
  const Document document = document_of(given, "the certificate");
  return interruptibly(Deadline::never, [&](const Deadline& deadline) {
    const Certificate certificate = parse_certificate(document.text, document.source, model);
    check_certificate(model, certificate, deadline);
    return Result(describe_proved(model, certificate), file.repairs());
  });
}

}  // namespace

void bind_solving(py::module_& module) {
  py::register_exception<Rejected>(module, "Rejected");
  module.def("evaluate", run_evaluate, "model"_a, "policy"_a = py::none(), py::kw_only(),
             "value_only"_a = false, "law_only"_a = false, "time_limit"_a = 60,
             "size_limit"_a = EvaluationOptions::default_digits,
             "The exact reward, law, values and gradient of a policy; by default the uniform one. "
             "At a limit, the result has `left_out` and a `note`.");
  module.def("solve", run_solve, "model"_a, py::kw_only(), "time_limit"_a = 60,
             "gap"_a = py::none(), "support"_a = py::none(), "max_stochasticity"_a = py::none(),
             "certificate"_a = false, "all_optima"_a = false, "polynomials"_a = true,
             "threads"_a = 0, "seed"_a = 0,
             "The globally optimal memoryless policy, or at the time limit an enclosure.");
  module.def("check", run_check, "model"_a, "certificate"_a,
             "What a certificate proves. Raises Rejected if it does not.");
}

}  // namespace pomgeo::python
