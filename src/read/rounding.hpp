// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The rules for rounded numbers, which every format shares. docs/models.md states them.
#include <pomgeo/exact/sparse.hpp>

#include <functional>
#include <optional>

#include "read/source.hpp"

namespace pomgeo::read {

/// A valid number as a file spells it. A quoted one is never changed.
struct Written {
  std::string_view text;
  bool quoted = false;
};

struct WrittenEntry {
  std::size_t index = 0;
  Written number;
};

/// The non-zero entries of a row, in any order, each index once.
struct WrittenRow {
  std::vector<WrittenEntry> entries;
  Place place;
};

class Rounding {
 public:
  /// Names a number or a row. It is called only for a message.
  using Subject = std::function<std::string()>;

  explicit Rounding(bool strict) : strict_(strict) {}

  /// A reward: a printed double becomes the fraction that it stands for.
  [[nodiscard]] Rational number(Written written, const Place& place, const Subject& subject);

  /// The same for a discount or a lone probability, but one below 1 stays below 1.
  [[nodiscard]] Rational probability(Written written, const Place& place, const Subject& subject);

  /// A row of probabilities, repaired if rounding explains why it does not sum to 1.
  /// Its support is that of the positive entries as written.
  /// @throws InputError with the place, the row and its sum otherwise.
  [[nodiscard]] SparseRow distribution(WrittenRow row, const Subject& subject);

  [[nodiscard]] bool is_strict() const { return strict_; }
  void report(std::string repair) { repairs_.push_back(std::move(repair)); }
  [[nodiscard]] std::vector<std::string> take_repairs() { return std::move(repairs_); }

 private:
  void drop_negative_roundoff(WrittenRow& row, const Subject& subject);

  bool strict_;
  std::vector<std::string> repairs_;
};

/// Whether a probability is so little below zero that it counts as zero.
[[nodiscard]] bool is_negative_roundoff(Written written);

/// For a message about a sum that is not 1.
[[nodiscard]] std::string spell_sum(const Rational& total);

}  // namespace pomgeo::read
