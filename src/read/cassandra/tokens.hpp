// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include "read/source.hpp"

#include <vector>

namespace pomgeo::read {

/// A word, a colon or a star. Its text is empty at the end of the file.
struct Token {
  std::string_view text;
  Place place;

  /// Throws "expected `what`, but found" this token.
  [[noreturn]] void expected(std::string_view what) const;
};

/// Splits the text of a .pomdp file, which must outlive this and its tokens.
class Tokens {
 public:
  Tokens(std::string_view text, std::string_view source);

  [[nodiscard]] const Token& peek() const { return next_; }
  Token take();
  /// Takes the next token if it is this one.
  bool take_if(std::string_view text);

  /// Whether the file ends or a statement begins here. Only a colon makes a word a keyword, so
  /// that a state may be called T or reset.
  [[nodiscard]] bool at_boundary() const;
  /// The tokens up to the next boundary, of which there may be limits::names.
  std::vector<Token> take_list();

 private:
  void skip_space();

  std::string_view rest_;
  Place place_;
  Token next_;
};

}  // namespace pomgeo::read
