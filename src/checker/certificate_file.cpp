// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/checker/checker.hpp>
#include <pomgeo/model/describe.hpp>

#include "read/json.hpp"

namespace pomgeo {
namespace {

std::size_t index_in(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw Rejected("the model has no " + read::excerpt(name));
  return found - names.begin();
}

Policy witness_from(const read::Json& table, const Pomdp& model) {
  Policy policy = zero_matrix(model.observation_count(), model.action_count());
  for (const auto& [observation, row] : table.members()) {
    const std::size_t s = index_in(model.observations(), observation);
    for (const auto& [action, probability] : row.members())
      policy[s][index_in(model.actions(), action)] = probability.number();
  }
  return policy;
}

Support support_from(const read::Json& table, const Pomdp& model) {
  Support support(model.observation_count());
  for (const auto& [observation, actions] : table.members()) {
    Indices& allowed = support[index_in(model.observations(), observation)];
    for (const read::Json& action : actions.items())
      allowed.push_back(index_in(model.actions(), action.text()));
  }
  return support;
}

}  // namespace

Certificate parse_certificate(std::string_view text, const std::string& source,
                              const Pomdp& model) {
  const read::JsonDocument document(read::checked_text(text, source), source);
  const read::Json root = document.root();
  const read::Json version = root.at("format_version");
  if (version.index() != 1) version.fail("this release reads only version 1");
  const std::vector<read::Json> steps = root.at("steps").items();
  root.allow_keys({"format_version", "model", "criterion", "discount", "sense", "policy_class",
                   "max_stochasticity", "support", "value", "bound", "gap", "policy", "steps"});

  Certificate certificate;
  certificate.model = root.at("model").text();
  if (certificate.model != fingerprint(model))
    throw Rejected("it is for another model, or for another criterion or way of reading this one");
  if (const auto support = root.find("support"))
    certificate.support = support_from(*support, model);
  if (const auto limit = root.find("max_stochasticity"))
    certificate.max_stochasticity = limit->index();
  certificate.policy = witness_from(root.at("policy"), model);
  certificate.value = root.at("value").number();
  certificate.bound = root.at("bound").number();
  for (const read::Json& step : steps) certificate.steps.emplace_back(step.text());

  // These repeat the rest for a human reader, who must not be misled.
  const auto discount = root.find("discount");
  Record words = describe_criterion(model);
  words.append(describe_class(model, std::nullopt, certificate.max_stochasticity));
  for (const char* key : {"criterion", "sense", "policy_class"})
    if (root.at(key).text() != words.at(key).as<std::string>())
      throw Rejected(std::string("its ") + key + " is misstated");
  if ((discount ? discount->number() : 1) != model.discount())
    throw Rejected("its discount is misstated");
  if (root.at("gap").number() != abs(certificate.bound - certificate.value))
    throw Rejected("its gap is not the distance from its value to its bound");
  return certificate;
}

}  // namespace pomgeo
