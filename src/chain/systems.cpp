// SPDX-License-Identifier: GPL-3.0-or-later
#include "chain/systems.hpp"

#include <algorithm>

namespace pomgeo {

Indices reached_from(const Chain& chain, const Vector& start) {
  return reachable(graph_of(chain), support_of(sparse(start)));
}

Vector entries_at(const Vector& numbers, const Indices& states) {
  Vector part;
  part.reserve(states.size());
  for (const std::size_t w : states) part.push_back(numbers[w]);
  return part;
}

bool is_constant(const Vector& numbers) {
  return std::ranges::adjacent_find(numbers, std::not_equal_to{}) == numbers.end();
}

std::vector<SparseRow> resolvent_rows(Chain part, const Rational& discount, Unknown unknown) {
  std::vector<SparseRow> rows(part.size());
  if (unknown == Unknown::values) {
    rows = std::move(part);
  } else {
    Indices sizes(part.size(), 1);
    for (const SparseRow& row : part)
      for (const SparseEntry& item : row) ++sizes[item.index];
    for (std::size_t i = 0; i < part.size(); ++i) rows[i].reserve(sizes[i]);
    for (std::size_t i = 0; i < part.size(); ++i)
      for (SparseEntry& item : part[i]) rows[item.index].push_back({i, std::move(item.value)});
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (SparseEntry& item : rows[i]) {
      item.value *= -discount;
    }
    auto diagonal = std::ranges::lower_bound(rows[i], i, {}, &SparseEntry::index);
    if (diagonal == rows[i].end() || diagonal->index != i)
      diagonal = rows[i].insert(diagonal, {i, 0});
    diagonal->value += 1;
  }
  return rows;
}

std::vector<SparseRow> relative_rows(Chain closed) {
  std::vector<SparseRow> rows = resolvent_rows(std::move(closed), 1, Unknown::values);
  for (SparseRow& row : rows) {
    if (row.back().index == rows.size() - 1) row.pop_back();
    row.push_back({rows.size() - 1, 1});
  }
  return rows;
}

}  // namespace pomgeo
