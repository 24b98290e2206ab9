// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Values as phrases: which of a number's forms a reader gets to see.
#include "write/layout.hpp"

namespace pomgeo::layout {

[[nodiscard]] Phrase words(std::string text);

/// A name as it is, or one of our keys with spaces for its underscores.
[[nodiscard]] std::string label_of(const Record& record, const Field& field);

class Wording {
 public:
  explicit Wording(std::size_t digits) : digits_(digits) {}

  /// Any value on one line, with each number in one form, to share a row with others.
  [[nodiscard]] Phrase brief(const Datum& value);
  /// A scalar with all that is worth saying: a decimal, an exact form, a minimal polynomial.
  [[nodiscard]] std::vector<Phrase> full(const Datum& value);

  [[nodiscard]] bool abridged() const { return abridged_; }

 private:
  /// Whether an exact form of this length is shown. More digits allow longer ones.
  bool shows(std::size_t length, std::size_t per_digit);
  Phrase brief_real(const Real& x);
  Phrase brief_list(const List& list);
  Phrase brief_record(const Record& record);
  Phrase full_fraction(const Rational& x);
  std::vector<Phrase> full_algebraic(const Real& x);

  std::size_t digits_;
  bool abridged_ = false;
};

}  // namespace pomgeo::layout
