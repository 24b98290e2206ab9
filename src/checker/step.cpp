// SPDX-License-Identifier: GPL-3.0-or-later
#include "checker/step.hpp"

#include <charconv>
#include <cstdint>

namespace pomgeo::checker {
namespace {

template <class Number>
Number parsed(std::string_view word, int base) {
  Number number{};
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number, base);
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
  const std::string_view text = word();
  const std::size_t p = text.find('p');
  std::string digits(text.substr(0, p));
  long exponent = 0;
  if (p != std::string_view::npos)
    exponent =
        parsed<std::int16_t>(text.substr(p + (text.substr(p).starts_with("p+") ? 2 : 1)), 10);
  if (const std::size_t point = digits.find('.'); point != std::string::npos)
    exponent -= 4 * static_cast<long>(digits.erase(point, 1).size() - point);
  require(std::labs(exponent) <= 1200, "a number is out of range");
  const Rational whole = parsed<long>(digits, 16);
  return exponent < 0 ? Rational(whole >> -exponent) : Rational(whole << exponent);
}

}  // namespace pomgeo::checker
