// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The bytes of long listings, which cost as much as finding the vertices does.
#include <pomgeo/polytope/listing.hpp>

namespace pomgeo::listing {

void append_fraction(std::string& bytes, const Rational& x);

/// Writes rows that are mostly zero, by copying from a row that is all zero.
class RowWriter {
 public:
  struct Style {
    std::string open;
    std::string between;
    /// Replaces `between` after each `width` entries.
    std::string between_rows;
    std::string close;
  };

  RowWriter(const Style& style, std::size_t size, std::size_t width);

  void append(std::string& bytes, const PackedVertex& vertex) const;
  /// Any text for each entry.
  void append(std::string& bytes, const Names& entries) const;

 private:
  /// The row of zeros is its first `length_` bytes.
  std::string zeros_;
  std::size_t length_ = 0;
  std::vector<std::uint32_t> places_;
};

}  // namespace pomgeo::listing
