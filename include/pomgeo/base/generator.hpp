// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <cstddef>
#include <cstdint>
#include <random>

namespace pomgeo {

/// Seeded random numbers that are the same on every platform, which the standard
/// distributions are not.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) : engine_(seed) {}

  /// An integer in [0, count). The modulo bias is below count / 2^64.
  std::size_t below(std::size_t count) { return engine_() % count; }
  /// An integer in [least, most].
  std::size_t between(std::size_t least, std::size_t most) {
    return least + below(most - least + 1);
  }
  /// A double in [0, 1).
  double unit() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace pomgeo
