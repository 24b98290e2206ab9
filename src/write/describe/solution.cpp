// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/export.hpp>

#include <algorithm>

namespace pomgeo {
namespace {

std::string_view count_word(const Optima& optima) {
  if (optima.count == Optima::Count::unknown) return "unknown";
  if (optima.count == Optima::Count::infinite) return "infinitely many";
  return optima.policies.size() == 1 ? "unique" : "finitely many";
}

Record describe_optima(const Pomdp& model, const Optima& optima) {
  Record record{{"uniqueness", count_word(optima)}};
  if (optima.count != Optima::Count::finite) return record;
  List policies;
  for (const RealPolicy& policy : optima.policies)
    policies.emplace_back(describe_pairs(model, model.observations(), support_of(policy), policy));
  return record.add("optimal_policies", std::move(policies));
}

std::string search_note(const SolveOptions& options, const Solution& solution) {
  const std::string cause = solution.obstacle.empty() ? "" : ": " + solution.obstacle;
  if (solution.status == SolveStatus::optimal) {
    if (solution.value.is_exact()) return "";
    return cause.empty()
               ? "Optimality is proved. The numbers are proved enclosures, with no polynomials."
               : "Optimality is proved, but making the numbers exact was stopped" + cause +
                     ". They are proved enclosures.";
  }
  if (solution.approaches_jump)
    return "The supremum seems not attained: the best policies approach a face on which the reward "
           "jumps. It lies between value and bound.";
  if (options.gap && solution.finished)
    return "The requested gap is proved. The optimum lies between value and bound.";
  return "Optimality is not proved" + cause + ". The optimum lies between value and bound.";
}

std::string solution_note(const SolveOptions& options, const Solution& solution) {
  const std::string note = search_note(options, solution);
  if (solution.certificate_obstacle.empty()) return note;
  return note + (note.empty() ? "" : " ") +
         "The certificate misses its gap: " + solution.certificate_obstacle + ".";
}

}  // namespace

Record describe(const Pomdp& model, const SolveOptions& options, const Solution& solution) {
  const bool optimal = solution.status == SolveStatus::optimal;
  Record result{{"status", optimal ? "optimal" : "enclosed"}};
  result.append(describe_criterion(model))
      .append(describe_class(model, options.support, options.max_stochasticity))
      .add("value", solution.value)
      .add("bound", solution.bound)
      .add("policy", describe_policy(model, solution.policy))
      .add("stochasticity", stochasticity(support_of(solution.policy)));
  if (solution.fully_observed_value)
    result.add("fully_observed_value", *solution.fully_observed_value);
  if (solution.certificate) result.add("certified_bound", solution.certificate->bound);
  if (solution.optima) result.append(describe_optima(model, *solution.optima));
  if (const auto note = solution_note(options, solution); !note.empty()) result.add("note", note);
  return result;
}

void write_certificate(std::ostream& out, const Pomdp& model, const Certificate& certificate) {
  Record file{{"model", certificate.model}};
  file.append(describe_criterion(model))
      .append(describe_class(model, certificate.support, certificate.max_stochasticity))
      .add("value", certificate.value)
      .add("bound", certificate.bound)
      .add("gap", Rational(abs(certificate.bound - certificate.value)))
      .add("policy", describe_policy(model, certificate.policy))
      .add("steps", certificate.steps);
  write_result(out, file, {.format = ResultFormat::json});
}

Record describe_rejected(const Rejected& rejection) {
  return {{"verdict", "rejected"}, {"reason", rejection.what()}};
}

Record describe_proved(const Pomdp& model, const Certificate& certificate) {
  Record result{{"verdict", "accepted"}};
  return result.append(describe_criterion(model))
      .append(describe_class(model, certificate.support, certificate.max_stochasticity))
      .add("proved",
           "The optimum over this class lies between lower and upper: the certificate's policy "
           "reaches value, and no policy beats bound.")
      .add("lower", std::min(certificate.value, certificate.bound))
      .add("upper", std::max(certificate.value, certificate.bound))
      .add("value", certificate.value)
      .add("bound", certificate.bound)
      .add("steps", certificate.steps.size());
}

}  // namespace pomgeo
