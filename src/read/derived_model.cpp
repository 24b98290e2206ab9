// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/limits.hpp>

#include <algorithm>
#include <map>
#include <numeric>

#include "read/cassandra.hpp"

namespace pomgeo::read {
namespace {

struct RowOrder {
  bool operator()(const SparseRow* left, const SparseRow* right) const {
    return std::ranges::lexicographical_compare(*left, *right, [](const auto& x, const auto& y) {
      return x.index != y.index ? x.index < y.index : x.value < y.value;
    });
  }
};

struct StateCopy {
  std::size_t state;
  /// The first action that leads to it.
  std::size_t action;
  /// Whether the state has other copies.
  bool has_siblings;
};

struct StateCopies {
  std::vector<StateCopy> copies;
  /// [w][a] is the copy of w that action a leads to, if it can.
  std::vector<Indices> entered;
};

StateCopies copy_states(const Pomdp& own, const RowTable& sensor) {
  StateCopies result{{}, {own.state_count(), Indices(own.action_count(), every)}};
  for (std::size_t w = 0; w < own.state_count(); ++w)
    for (std::size_t a = 0; a < own.action_count(); ++a)
      for (const SparseEntry& next : own.transition(w, a)) result.entered[next.index][a] = 0;

  for (std::size_t w = 0; w < own.state_count(); ++w) {
    std::map<const SparseRow*, std::size_t, RowOrder> copy_of_row;
    for (std::size_t a = 0; a < own.action_count(); ++a) {
      if (result.entered[w][a] == every) continue;
      const auto [found, fresh] = copy_of_row.emplace(&sensor[w][a], result.copies.size());
      if (fresh) result.copies.push_back({w, a, false});
      result.entered[w][a] = found->second;
    }
    for (const auto& row : copy_of_row)
      result.copies[row.second].has_siblings = copy_of_row.size() > 1;
  }
  return result;
}

void require_derived_sizes(const Pomdp& own, const StateCopies& layout) {
  Indices row_entries(own.state_count());
  for (std::size_t w = 0; w < own.state_count(); ++w)
    for (const SparseRow& row : own.data().transition[w])
      for (const SparseEntry& next : row) row_entries[w] += entry_weight(next.value);
  std::size_t entries = 0;
  for (const StateCopy& copy : layout.copies) entries += row_entries[copy.state];
  limits::require(layout.copies.size(), limits::names, "states in the derived model");
  limits::require(layout.copies.size() * own.action_count(), limits::pairs,
                  "pairs of a state and an action in the derived model");
  limits::require(entries, limits::entries, "entries in the derived model");
}

/// Copies keep the order of their states, so the row stays sorted.
SparseRow onto_copies(SparseRow row, std::size_t action, const StateCopies& layout) {
  for (SparseEntry& next : row) next.index = layout.entered[next.index][action];
  return row;
}

/// Its rows are the averages of the states' rows under the start distribution.
void add_start_state(const Pomdp& own, const StateCopies& layout, PomdpData& data) {
  const SparseRow start = sparse(own.start());
  data.transition.emplace_back();
  data.reward.emplace_back(own.action_count());
  for (std::size_t a = 0; a < own.action_count(); ++a) {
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

Pomdp derived_model(const Pomdp& own, const RowTable& sensor) {
  const StateCopies layout = copy_states(own, sensor);
  require_derived_sizes(own, layout);
  PomdpData data;
  data.observations = own.observations();
  data.actions = own.actions();
  data.discount = own.discount();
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
