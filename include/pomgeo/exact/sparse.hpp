// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/rational.hpp>

namespace pomgeo {

struct SparseEntry {
  std::size_t index = 0;
  Rational value;

  bool operator==(const SparseEntry&) const = default;
};

/// The non-zero entries of a vector, by increasing index.
using SparseRow = std::vector<SparseEntry>;

[[nodiscard]] SparseRow sparse(const Vector& row);
[[nodiscard]] Vector dense(const SparseRow& row, std::size_t size);

/// Sorts the entries, adds those that share an index and drops zeros.
[[nodiscard]] SparseRow merged(SparseRow entries);

/// The entry at `index`, or zero.
[[nodiscard]] Rational entry(const SparseRow& row, std::size_t index);

[[nodiscard]] std::size_t entry_count(const std::vector<SparseRow>& rows);
[[nodiscard]] std::vector<SparseRow> transposed(std::vector<SparseRow> rows, std::size_t columns);

[[nodiscard]] Rational sum(const SparseRow& row);
[[nodiscard]] Rational dot(const SparseRow& left, const Vector& right);

}  // namespace pomgeo
