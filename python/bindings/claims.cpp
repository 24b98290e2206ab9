// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/workflow/claims.hpp>
#include <pomgeo/write/describe.hpp>

#include "convert.hpp"

namespace pomgeo::python {
namespace {

using OptionalNames = std::optional<Names>;

/// A target is a word, or for each varying state the probability of action 0 or a whole law.
OrtnerRequest ortner_request(const OptionalNames& policies, const py::object& target,
                             const OptionalNames& varying) {
  OrtnerRequest request;
  for (const std::string& word : policies.value_or(Names()))
    request.policies.push_back(parse_word(word));
  request.varying = varying.value_or(Names());
  if (py::isinstance<py::str>(target)) {
    request.target = combination_of(parse_word(target.cast<std::string>()));
  } else if (!target.is_none()) {
    Matrix rows;
    for (const py::handle row : target) rows.push_back(numbers_of(row));
    request.target = combination_from_lambda(rows);
  }
  return request;
}

Result run_verify(const std::string& name, const py::object& source, const py::object& policy,
                  const py::object& other_policy, const py::object& theta,
                  const OptionalNames& policies, const py::object& target,
                  const OptionalNames& varying, const std::optional<std::string>& base,
                  std::optional<double> time_limit, std::size_t threads, std::uint64_t seed) {
  workflow::Verify request{name,
                           time_limit,
                           optional_input(policy, "the policy"),
                           optional_input(other_policy, "the other policy"),
                           optional_input(theta, "theta"),
                           ortner_request(policies, target, varying)};
  request.ortner.base = base;
  return Call{threads, seed}.result(model_of(source), request);
}

Result run_search(const std::string& name, std::size_t count, std::size_t states,
                  std::size_t observations, std::size_t actions, std::size_t successors,
                  std::size_t noise, const py::object& discount, double time_limit,
                  std::size_t threads, std::uint64_t seed) {
  const RandomModelOptions family{states,     observations, actions,
                                  successors, noise,        criterion_of(discount)};
  workflow::Outcome outcome =
      Call{threads, seed}(workflow::Search{{name, time_limit}, count, family});
  Result result(std::move(outcome.record), {});
  result.attachments.add("failing_model", file_of(outcome));
  return result;
}

Result run_ortner_terms(const Names& policies, const py::object& target) {
  return Call().result(workflow::Ortner{ortner_request(policies, target, {})});
}

Result run_ortner(const py::object& laws, const py::object& target, const OptionalNames& varying) {
  return Call().result(
      workflow::Ortner{ortner_request({}, target, varying), input_of(laws, "the laws")});
}

Result run_closed_form(const py::object& source, double time_limit) {
  return Call().result(model_of(source), workflow::ChainOptimum{time_limit});
}

Result run_reproduce(const std::string& only, std::size_t threads, std::uint64_t seed) {
  return Call{threads, seed}.result(workflow::Reproduce{only});
}

}  // namespace

void bind_claims(py::module_& module) {
  const py::none none;
  module.def(
      "claims", [] { return Result(describe(all_claims()), {}); },
      "The claims that verify checks.");
  module.def("verify", run_verify, "claim"_a, "model"_a, py::kw_only(), "policy"_a = none,
             "other_policy"_a = none, "theta"_a = none, "policies"_a = none, "target"_a = none,
             "varying"_a = none, "base"_a = none, "time_limit"_a = none, "threads"_a = 0,
             "seed"_a = 0,
             "Check one claim, or \"all\", on a model. Each has 60 seconds, or 10 in \"all\".");
  module.def("search", run_search, "claim"_a, "count"_a = 100, py::kw_only(), "states"_a = 5,
             "observations"_a = 3, "actions"_a = 3, "successors"_a = 0, "noise"_a = 1,
             "discount"_a = 1, "time_limit"_a = 2, "threads"_a = 0, "seed"_a = 0,
             "Check a claim on seeded random models. The time limit is for each.");
  module.def("ortner_terms", run_ortner_terms, "policies"_a, "target"_a = none,
             "Ortner's formula in symbols.");
  module.def("ortner", run_ortner, "laws"_a, "target"_a, py::kw_only(), "varying"_a = none,
             "Ortner's formula applied to stationary laws, with no model.");
  module.def("closed_form", run_closed_form, "model"_a, py::kw_only(), "time_limit"_a = 2,
             "The optimum of a reset chain, by Propositions 18, 20 and 23. The general solver has "
             "`time_limit` to confirm it; 0 leaves that out.");
  module.def("reproduce", run_reproduce, "only"_a = "", py::kw_only(), "threads"_a = 0,
             "seed"_a = 0, "Every example, table and claim of both papers.");
}

}  // namespace pomgeo::python
