// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The arrangement of a result for people to read, which text, LaTeX and HTML share.
#include <pomgeo/exact/datum.hpp>

namespace pomgeo::layout {

/// A run of words, which a writer escapes, or of mathematics, which has `latex`.
using Span = Expression;
using Phrase = std::vector<Span>;
using Row = std::vector<Phrase>;

[[nodiscard]] std::string plain(const Phrase& phrase);

struct Block {
  enum class Kind {
    /// A label and a value, as one or more rows of one cell.
    entry,
    table,
    /// A table of numbers with no header.
    matrix,
    section
  };

  Kind kind = Kind::entry;
  std::string label;
  /// May be empty.
  Row header;
  std::vector<Row> rows;
  std::vector<Block> children;
};

/// The terminal columns that each column of a table needs.
[[nodiscard]] Indices column_widths(const Block& table);

/// With the gaps between the columns.
[[nodiscard]] std::size_t table_width(const Indices& widths);
/// Room for a decimal of 20 digits.
inline constexpr std::size_t narrowest_wrapped_column = 26;
/// The widths with the widest cut until the table fits, but not below `narrowest` or a word.
[[nodiscard]] Indices narrowed(const Block& table, std::size_t room,
                               std::size_t narrowest = narrowest_wrapped_column);
/// Which columns are aligned at the right: those of a matrix, and those of fractions.
[[nodiscard]] std::vector<bool> flush_right(const Block& table);

/// The entries from `first` on, as rows of a label and a value; moves `first` past them.
[[nodiscard]] Block gathered_entries(const std::vector<Block>& blocks, std::size_t& first);

inline constexpr std::string_view abridgement_note =
    "Some exact values are left out here; --format json has them all.";

struct Page {
  std::vector<Block> blocks;
  /// Whether an exact value was too long to show.
  bool abridged = false;
};

/// Lays a result out by its shape, with tables no wider than `width` characters where it can.
[[nodiscard]] Page arrange(const Record& result, std::size_t digits, std::size_t width);

}  // namespace pomgeo::layout
