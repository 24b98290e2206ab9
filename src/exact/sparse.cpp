// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/sparse.hpp>

#include <algorithm>

#include "exact/running_sum.hpp"

namespace pomgeo {

SparseRow sparse(const Vector& row) {
  SparseRow result;
  for (std::size_t i = 0; i < row.size(); ++i)
    if (row[i] != 0) result.push_back({i, row[i]});
  return result;
}

Vector dense(const SparseRow& row, std::size_t size) {
  Vector result(size);
  for (const auto& [index, value] : row) result[index] = value;
  return result;
}

SparseRow merged(SparseRow entries) {
  std::ranges::sort(entries, {}, &SparseEntry::index);
  SparseRow result;
  result.reserve(entries.size());
  for (SparseEntry& next : entries) {
    if (!result.empty() && result.back().index == next.index) {
      result.back().value += next.value;
    } else {
      result.push_back(std::move(next));
    }
  }
  std::erase_if(result, [](const SparseEntry& item) { return item.value == 0; });
  return result;
}

Rational entry(const SparseRow& row, std::size_t index) {
  const auto found = std::ranges::lower_bound(row, index, {}, &SparseEntry::index);
  return found != row.end() && found->index == index ? found->value : Rational(0);
}

std::size_t entry_count(const std::vector<SparseRow>& rows) {
  std::size_t count = 0;
  for (const SparseRow& row : rows) count += row.size();
  return count;
}

std::vector<SparseRow> transposed(std::vector<SparseRow> rows, std::size_t columns) {
  // A vector of fractions copies them as it grows. The spare place is for a diagonal entry.
  Indices sizes(columns, 1);
  for (const SparseRow& row : rows)
    for (const SparseEntry& item : row) ++sizes[item.index];
  std::vector<SparseRow> result(columns);
  for (std::size_t j = 0; j < columns; ++j) result[j].reserve(sizes[j]);
  for (std::size_t i = 0; i < rows.size(); ++i)
    for (SparseEntry& item : rows[i]) result[item.index].push_back({i, std::move(item.value)});
  return result;
}

Rational sum(const SparseRow& row) {
  RunningSum running;
  for (const SparseEntry& item : row) running.add(item.value);
  return std::move(running).total();
}

Rational dot(const SparseRow& left, const Vector& right) {
  Rational total;
  for (const auto& [index, value] : left) total += value * right[index];
  return total;
}

}  // namespace pomgeo
