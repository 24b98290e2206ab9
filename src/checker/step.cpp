// SPDX-License-Identifier: GPL-3.0-or-later
#include "checker/step.hpp"

#include <charconv>
#include <cmath>

namespace pomgeo::checker {
namespace {

template <class Number>
Number parsed(std::string_view word, auto format) {
  Number number{};
  const auto [stop, error] =
      std::from_chars(word.data(), word.data() + word.size(), number, format);
  require(error == std::errc() && stop == word.data() + word.size(), "a number is malformed");
  return number;
}

}  // namespace

std::string_view Step::word() {
  require(!at_end(), "it ends too early");
  const std::string_view next = rest_.substr(0, rest_.find(' '));
  rest_.remove_prefix(std::min(next.size() + 1, rest_.size()));
  return next;
}

std::size_t Step::index(std::size_t end) {
  const auto number = parsed<std::size_t>(word(), 10);
  require(number < end, "an index is out of range");
  return number;
}

Rational Step::fraction() {
  Rational number;
  require(number.set_str(std::string(word()), 10) == 0 && number.get_den() > 0,
          "a fraction is malformed");
  number.canonicalize();
  return number;
}

Rational Step::binary() {
  const auto number = parsed<double>(word(), std::chars_format::hex);
  require(std::isfinite(number), "a number is not finite");
  return number;
}

}  // namespace pomgeo::checker
