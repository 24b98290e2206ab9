// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>

#include <fmt/format.h>

namespace pomgeo {
namespace {

const char* law_key(const Pomdp& model) {
  return model.is_discounted() ? "occupancy" : "stationary_law";
}

Names left_out_keys(const Pomdp& model, const PartialEvaluation& evaluation) {
  const auto lacks = [&](EvaluationPart part) {
    return evaluation.known < part && part <= evaluation.wanted;
  };
  Names keys;
  if (lacks(EvaluationPart::law)) keys.emplace_back(law_key(model));
  if (lacks(EvaluationPart::values) && !model.is_discounted()) keys.emplace_back("gain");
  if (lacks(EvaluationPart::values)) keys.emplace_back(model.is_discounted() ? "values" : "bias");
  if (lacks(EvaluationPart::gradient)) keys.insert(keys.end(), {"action_values", "gradient"});
  return keys;
}

std::string limit_note(const PartialEvaluation& evaluation) {
  using Limit = PartialEvaluation::Limit;
  const char* value =
      evaluation.value.is_rational() ? "The value is exact" : "The value is only a proved interval";
  if (evaluation.limit == Limit::interrupt)
    return fmt::format("{}. An interrupt stopped the rest; run it again to get it.", value);
  const char* limit = evaluation.limit == Limit::size ? "size" : "time";
  return fmt::format(
      "{0}. The {1} limit stopped the rest; to get it, raise --{1}-limit ({1}_limit in Python).",
      value, limit);
}

void add_gradient(Record& record, const Pomdp& model, const Policy& policy,
                  const Evaluation& evaluation) {
  const Support defined = evaluation.smooth ? full_support(model) : support_of(policy);
  Record gradient = Record::named(Layout::grid);
  for (std::size_t s = 0; s < defined.size(); ++s)
    gradient.add(model.observations()[s],
                 describe_actions(model, evaluation.gradient[s], defined[s]));
  record.add("gradient", std::move(gradient)).add("smooth", evaluation.smooth);
  if (!evaluation.smooth)
    record.add("note",
               "The gradient covers only the actions that are played. Playing others can merge "
               "recurrent classes, and then the average reward may jump and have no gradient.");
}

}  // namespace

Record describe(const Pomdp& model, const Policy& policy, const PartialEvaluation& evaluation) {
  Record record = describe_criterion(model);
  record.add("policy_class", "memoryless stochastic").add("value", evaluation.value);
  if (evaluation.limit != PartialEvaluation::Limit::none)
    record.add("left_out", left_out_keys(model, evaluation)).add("note", limit_note(evaluation));
  record.add("stochasticity", stochasticity(support_of(policy)))
      .add("policy", describe_policy(model, policy))
      .add("recurrent_classes", describe_classes(model, evaluation.classes));
  if (evaluation.known >= EvaluationPart::law)
    record.add(law_key(model), by_name(model.states(), evaluation.law));
  if (evaluation.known == EvaluationPart::values)
    record.append(describe_state_values(model, evaluation));
  if (evaluation.known == EvaluationPart::gradient)
    add_gradient(record.append(describe_values(model, evaluation)), model, policy, evaluation);
  return record;
}

}  // namespace pomgeo
