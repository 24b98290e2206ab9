// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/describe.hpp>

namespace pomgeo {

Names names_at(const Names& names, const Indices& places) {
  Names picked;
  picked.reserve(places.size());
  for (const std::size_t place : places) picked.push_back(names[place]);
  return picked;
}

Table describe_classes(const Pomdp& model, const std::vector<RecurrentClass>& classes) {
  Table list;
  for (const auto& [states, period] : classes)
    list.emplace_back(Record{{"states", names_at(model.states(), states)}, {"period", period}});
  return list;
}

Record describe_actions(const Pomdp& model, const Vector& row, const Indices& actions) {
  Record record = Record::named();
  for (const std::size_t a : actions) record.add(model.actions(), a, row[a]);
  return record;
}

Record describe_state_values(const Pomdp& model, const Evaluation& evaluation) {
  Record record;
  if (!model.is_discounted()) record.add("gain", by_name(model.states(), evaluation.gain));
  record.add(model.is_discounted() ? "values" : "bias", by_name(model.states(), evaluation.values));
  return record;
}

Record describe_values(const Pomdp& model, const Evaluation& evaluation) {
  Record record = describe_state_values(model, evaluation);
  Record table = Record::named(Layout::grid);
  for (std::size_t w = 0; w < model.state_count(); ++w)
    table.add(model.states()[w],
              describe_actions(model, evaluation.action_values[w], model.actions_in(w)));
  record.add("action_values", std::move(table));
  return record;
}

}  // namespace pomgeo
