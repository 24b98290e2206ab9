// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace pomgeo {

using Bits = std::span<const std::uint64_t>;

/// Subsets of {0, ..., width - 1}, side by side in one block of memory.
class BitRows {
 public:
  BitRows(std::size_t rows, std::size_t width) : words_(width / 64 + 1), data_(rows * words_) {}

  [[nodiscard]] std::size_t size() const { return data_.size() / words_; }
  [[nodiscard]] Bits operator[](std::size_t row) const { return {&data_[row * words_], words_}; }

  void set(std::size_t row, std::size_t bit) {
    data_[row * words_ + bit / 64] |= std::uint64_t{1} << (bit % 64);
  }
  void flip(std::size_t row, std::size_t bit) {
    data_[row * words_ + bit / 64] ^= std::uint64_t{1} << (bit % 64);
  }
  [[nodiscard]] bool test(std::size_t row, std::size_t bit) const {
    return (data_[row * words_ + bit / 64] >> (bit % 64) & 1U) != 0;
  }
  /// `bits` must not be one of these rows.
  void push_back(Bits bits) { data_.insert(data_.end(), bits.begin(), bits.end()); }
  void assign_intersection(std::size_t row, Bits left, Bits right) {
    std::uint64_t* target = &data_[row * words_];
    for (std::size_t i = 0; i < left.size(); ++i) target[i] = left[i] & right[i];
  }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> data_;
};

inline bool is_subset(Bits part, Bits whole) {
  for (std::size_t i = 0; i < part.size(); ++i)
    if ((part[i] & ~whole[i]) != 0) return false;
  return true;
}

inline std::size_t common_count(Bits left, Bits right) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < left.size(); ++i) count += std::popcount(left[i] & right[i]);
  return count;
}

/// Whether rays i and j of a pointed cone span a face. Each row of `tight` holds the inequalities
/// that one extreme ray meets. They do if no third ray meets all that both meet.
inline bool are_adjacent(const BitRows& tight, std::size_t i, std::size_t j,
                         std::size_t cone_dimension) {
  const Bits left = tight[i];
  const Bits right = tight[j];
  if (common_count(left, right) + 2 < cone_dimension) return false;
  // A ray on the fewest possible inequalities has a neighbour along each of its edges.
  if (std::min(common_count(left, left), common_count(right, right)) < cone_dimension) return true;
  BitRows common(1, 64 * left.size() - 1);
  common.assign_intersection(0, left, right);
  for (std::size_t k = 0, rays = tight.size(); k < rays; ++k)
    if (is_subset(common[0], tight[k]) && k != i && k != j) return false;
  return true;
}

}  // namespace pomgeo
