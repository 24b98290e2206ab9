// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/limits.hpp>

#include <algorithm>
#include <map>

#include "read/cassandra/cassandra.hpp"

namespace pomgeo::read {
namespace {

struct RowOrder {
  bool operator()(const SparseRow* left, const SparseRow* right) const {
    return std::ranges::lexicographical_compare(*left, *right, [](const auto& x, const auto& y) {
      return x.index != y.index ? x.index < y.index : x.value < y.value;
    });
  }
};

void require_derived_sizes(const WrittenTable& transition, const StateCopies& layout) {
  Indices row_entries(transition.size());
  for (std::size_t w = 0; w < transition.size(); ++w)
    for (const WrittenRow& row : transition[w])
      for (const WrittenEntry& next : row.entries)
        row_entries[w] += 1 + next.number.text.size() / limits::digits_per_entry;
  std::size_t entries = 0;
  for (const StateCopy& copy : layout.copies) entries += row_entries[copy.state];
  limits::require(layout.copies.size(), limits::names, "states in the derived model");
  limits::require(layout.copies.size() * transition.front().size(), limits::pairs,
                  "pairs of a state and an action in the derived model");
  limits::require(entries, limits::entries, "entries in the derived model");
}

/// Copies keep the order of their states, so the row stays sorted.
SparseRow onto_copies(SparseRow row, std::size_t action, const StateCopies& layout) {
  for (SparseEntry& next : row) next.index = layout.entered[next.index][action];
  return row;
}

/// Its rows are the averages of the states' rows under the start distribution. It has the
/// actions that all of those states have.
void add_start_state(const Pomdp& own, const StateCopies& layout, PomdpData& data) {
  const SparseRow start = sparse(own.start());
  data.transition.emplace_back();
  data.reward.emplace_back(own.action_count());
  for (std::size_t a = 0; a < own.action_count(); ++a) {
    if (!std::ranges::all_of(start, [&](const auto& w) { return own.available(w.index, a); })) {
      data.transition.back().emplace_back();
      continue;
    }
    Vector law(own.state_count());
    for (const auto& [w, weight] : start) {
      data.reward.back()[a] += weight * own.reward(w, a);
      for (const auto& [next, p] : own.transition(w, a)) law[next] += weight * p;
    }
    data.transition.back().push_back(onto_copies(sparse(law), a, layout));
  }
  data.sensor.push_back({{data.observations.size(), 1}});
  data.observations.emplace_back(start_name);
  data.states.emplace_back(start_name);
  data.start.resize(data.states.size());
  data.start.back() = 1;
}

}  // namespace

StateCopies copy_states(const WrittenTable& transition, const RowTable& sensor) {
  const std::size_t actions = transition.front().size();
  StateCopies layout{{}, {transition.size(), Indices(actions, every)}};
  for (const auto& rows : transition)
    for (std::size_t a = 0; a < actions; ++a)
      for (const WrittenEntry& next : rows[a].entries)
        if (!is_negative_roundoff(next.number)) layout.entered[next.index][a] = 0;

  for (std::size_t w = 0; w < transition.size(); ++w) {
    std::map<const SparseRow*, std::size_t, RowOrder> copy_of_row;
    for (std::size_t a = 0; a < actions; ++a) {
      if (layout.entered[w][a] == every) continue;
      const auto [found, fresh] = copy_of_row.emplace(&sensor[w][a], layout.copies.size());
      if (fresh) layout.copies.push_back({w, a, false});
      layout.entered[w][a] = found->second;
    }
    for (const auto& row : copy_of_row)
      layout.copies[row.second].has_siblings = copy_of_row.size() > 1;
  }
  require_derived_sizes(transition, layout);
  return layout;
}

Pomdp derived_model(const Pomdp& own, const RowTable& sensor, const StateCopies& layout) {
  PomdpData data;
  data.observations = own.observations();
  data.actions = own.actions();
  data.criterion = own.criterion();
  data.sense = own.sense();
  for (const auto& [w, arrival, has_siblings] : layout.copies) {
    data.states.push_back(own.states()[w] +
                          (has_siblings ? " after " + own.actions()[arrival] : ""));
    data.sensor.push_back(sensor[w][arrival]);
    data.reward.push_back(own.data().reward[w]);
    data.transition.emplace_back();
    for (std::size_t a = 0; a < own.action_count(); ++a)
      data.transition.back().push_back(onto_copies(own.transition(w, a), a, layout));
  }
  add_start_state(own, layout, data);
  return Pomdp(std::move(data));
}

}  // namespace pomgeo::read
