// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/base/error.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>

namespace pomgeo {

/// What a linear solve may spend. A plain deadline limits only its time.
struct Budget : Deadline {
  Budget() = default;
  Budget(const Deadline& deadline) : Deadline(deadline) {}

  /// The decimal digits of a whole solution, numerators and denominators together.
  std::size_t digits = SIZE_MAX;
  /// The entries that factoring may add to the matrix, beyond three for each that it has.
  std::size_t fill = SIZE_MAX;
};

/// Told now and then what share of a long computation is done, from 0 to 1. May be empty.
using OnShare = std::function<void(double)>;

/// A solve would pass the digits or the fill of its budget.
class TooLarge : public Stopped {
 public:
  TooLarge() : Stopped("the size limit was reached") {}
};

}  // namespace pomgeo
