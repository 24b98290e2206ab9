// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/ortner.hpp>
#include <pomgeo/study/reproduce.hpp>
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/export.hpp>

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

ClaimOptions threaded_checks(std::size_t threads, std::uint64_t seed) {
  ClaimOptions options;
  options.threads = checked_threads(threads);
  options.seed = seed;
  return options;
}

Result run_verify(const std::string& name, const py::object& source, const py::object& policy,
                  const py::object& other_policy, const py::object& theta,
                  const OptionalNames& policies, const py::object& target,
                  const OptionalNames& varying, const std::optional<std::string>& base,
                  double time_limit, std::size_t threads, std::uint64_t seed) {
  const ModelFile file = model_of(source);
  ClaimOptions options = threaded_checks(threads, seed);
  Names repairs = file.repairs();
  options.policy = policy_of(policy, file.for_policies(), repairs);
  options.other_policy = policy_of(other_policy, file.for_policies(), repairs);
  options.theta = theta_of(theta, file.for_sensor(), repairs);
  options.ortner = ortner_request(policies, target, varying);
  options.ortner.base = base;
  if (name == "all")
    return interruptibly(Deadline::never, [&](const Deadline& deadline) {
      options.deadline = deadline;
      return Result(describe(file, verify_all(file, time_limit, options), true), repairs);
    });

  const Claim& claim = claim_named(name);
  for (const auto& [given, input] :
       {std::pair{options.policy.has_value(), "policy"},
        std::pair{options.other_policy.has_value(), "other-policy"},
        std::pair{options.theta.has_value(), "theta"},
        std::pair{policies || varying || base || !target.is_none(), "policies"}})
    if (given && std::ranges::count(claim.inputs, input) == 0)
      throw InputError(name + " takes no " + input);
  return interruptibly(time_limit, [&](const Deadline& deadline) {
    options.deadline = deadline;
    return Result(describe(claim, file, verify(claim, claim.view_of(file), options)), repairs);
  });
}

Result run_search(const std::string& name, std::size_t count, std::size_t states,
                  std::size_t observations, std::size_t actions, std::size_t successors,
                  std::size_t noise, const py::object& discount, double time_limit,
                  std::size_t threads, std::uint64_t seed) {
  const Claim& claim = claim_named(name);
  SearchOptions options{count,
                        {states,
                         observations,
                         actions,
                         successors,
                         {},
                         noise,
                         Criterion::from_discount(number_of(discount))},
                        time_limit,
                        threaded_checks(threads, seed)};
  return interruptibly(Deadline::never, [&](const Deadline& deadline) {
    options.claim.deadline = deadline;
    const SearchResult found = search_counterexamples(claim, options);
    Result result(describe(claim, found), {});
    std::ostringstream model;
    if (found.smallest) write_json_model(model, found.smallest->model);
    result.attachments.add("failing_model", found.smallest ? Datum(model.str()) : Datum());
    return result;
  });
}

Result run_ortner_terms(const Names& policies, const py::object& target) {
  const OrtnerRequest request = ortner_request(policies, target, {});
  const WithoutGil released;
  return Result(describe(expand_ortner(request.policies, request.target)), {});
}

Result run_ortner(const py::object& laws, const py::object& target, const OptionalNames& varying) {
  const auto [text, source] = document_of(laws, "the laws");
  const LawFile file = parse_laws(text, source);
  warn_of(file.repairs);
  const OrtnerRequest request = ortner_request({}, target, varying);
  return interruptibly(Deadline::never, [&](const Deadline& deadline) {
    return Result(describe(apply_ortner(file, request, deadline)), file.repairs);
  });
}

Result run_closed_form(const py::object& source) {
  const ModelFile file = model_of(source);
  return interruptibly(Deadline::never, [&](const Deadline& deadline) {
    return Result(describe(file.for_policies(), closed_form(file.for_policies(), deadline)),
                  file.repairs());
  });
}

Result run_reproduce(const std::string& only, std::size_t threads, std::uint64_t seed) {
  ClaimOptions options = threaded_checks(threads, seed);
  return interruptibly(Deadline::never, [&](const Deadline& deadline) {
    options.deadline = deadline;
    return Result(describe(reproduce(options, only)), {});
  });
}

}  // namespace

void bind_claims(py::module_& module) {
  const py::none none;
  module.def(
      "claims", [] { return Result(describe(all_claims()), {}); },
      "The claims that verify checks.");
  module.def("verify", run_verify, "claim"_a, "model"_a, py::kw_only(), "policy"_a = none,
             "other_policy"_a = none, "theta"_a = none, "policies"_a = none, "target"_a = none,
             "varying"_a = none, "base"_a = none, "time_limit"_a = 60, "threads"_a = 0,
             "seed"_a = 0, "Check one claim, or \"all\", on a model. The time limit is for each.");
  module.def("search", run_search, "claim"_a, "count"_a = 100, py::kw_only(), "states"_a = 5,
             "observations"_a = 3, "actions"_a = 3, "successors"_a = 0, "noise"_a = 1,
             "discount"_a = 1, "time_limit"_a = 2, "threads"_a = 0, "seed"_a = 0,
             "Check a claim on seeded random models. The time limit is for each.");
  module.def("ortner_terms", run_ortner_terms, "policies"_a, "target"_a = none,
             "Ortner's formula in symbols.");
  module.def("ortner", run_ortner, "laws"_a, "target"_a, py::kw_only(), "varying"_a = none,
             "Ortner's formula applied to stationary laws, with no model.");
  module.def("closed_form", run_closed_form, "model"_a,
             "The optimum of a reset chain, by Propositions 18, 20 and 23.");
  module.def("reproduce", run_reproduce, "only"_a = "", py::kw_only(), "threads"_a = 0,
             "seed"_a = 0, "Every example, table and claim of both papers.");
}

}  // namespace pomgeo::python
