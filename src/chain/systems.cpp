// SPDX-License-Identifier: GPL-3.0-or-later
#include "chain/systems.hpp"

#include <algorithm>

namespace pomgeo {

Indices reached_from(const Chain& chain, const Vector& start) {
  return reachable(graph_of(chain), support_of(sparse(start)));
}

bool is_constant(const Vector& numbers) {
  return std::ranges::adjacent_find(numbers, std::not_equal_to{}) == numbers.end();
}

std::vector<SparseRow> resolvent_rows(Chain part, const Rational& discount, Unknown unknown) {
  const std::size_t size = part.size();
  // Even a product with 1 costs two greatest common divisors.
  const bool shrinks = discount.get_num() != discount.get_den();
  std::vector<SparseRow> rows =
      unknown == Unknown::values ? std::move(part) : transposed(std::move(part), size);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (SparseEntry& item : rows[i]) {
      if (shrinks) item.value *= discount;
      item.value = -item.value;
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
