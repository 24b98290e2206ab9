// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/describe.hpp>

namespace pomgeo {

Table describe_classes(const Pomdp& model, const std::vector<RecurrentClass>& classes) {
  Table list;
  for (const auto& [states, period] : classes)
    list.emplace_back(Record{{"states", entries_at(model.states(), states)}, {"period", period}});
  return list;
}

Record describe_state_values(const Pomdp& model, const Evaluation& evaluation) {
  Record record;
  if (!model.is_discounted()) record.add("gain", by_name(model.states(), evaluation.gain));
  record.add(model.is_discounted() ? "values" : "bias", by_name(model.states(), evaluation.values));
  return record;
}

Record describe_values(const Pomdp& model, const Evaluation& evaluation) {
  Support available(model.state_count());
  for (std::size_t w = 0; w < available.size(); ++w) available[w] = model.actions_in(w);
  return describe_state_values(model, evaluation)
      .add("action_values",
           describe_pairs(model, model.states(), available, evaluation.action_values));
}

}  // namespace pomgeo
