// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// One step of a proof, read word by word.
#include <pomgeo/checker/checker.hpp>

namespace pomgeo::checker {

inline void require(bool holds, const char* failure) {
  if (!holds) throw Rejected(failure);
}

class Step {
 public:
  explicit Step(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  std::string_view word();
  /// A whole number below `end`.
  std::size_t index(std::size_t end);
  /// p or p/q.
  Rational fraction();
  /// A double in hexadecimal, such as 1.8p-3, which is an exact rational.
  Rational binary();

 private:
  std::string_view rest_;
};

}  // namespace pomgeo::checker
