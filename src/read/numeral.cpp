// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/numeral.hpp"

#include <pomgeo/base/error.hpp>
#include <pomgeo/base/limits.hpp>
#include <pomgeo/read/number.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <memory>
#include <numeric>

#include "read/source.hpp"

namespace pomgeo::read {
namespace {

bool take_one_of(std::string_view& text, char one, char other) {
  if (text.empty() || (text.front() != one && text.front() != other)) return false;
  text.remove_prefix(1);
  return true;
}

void skip_blanks(std::string_view& text) {
  while (take_one_of(text, ' ', '\t')) {
  }
}

bool take_minus(std::string_view& text) {
  const bool minus = text.starts_with('-');
  take_one_of(text, '-', '+');
  return minus;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

std::size_t after_leading_zeros(std::string_view digits) {
  return digits.size() - std::min(digits.find_first_not_of('0'), digits.size());
}

unsigned long append_digits(unsigned long value, std::string_view digits) {
  for (const char digit : digits) value = 10 * value + static_cast<unsigned long>(digit - '0');
  return value;
}

// Nearly every number fits a machine word, which is several times faster.
std::optional<Rational> word_sized_value(const Numeral& numeral) {
  constexpr long most = std::numeric_limits<unsigned long>::digits10;
  if (numeral.significant_digits() > most || numeral.denominator.size() > most ||
      numeral.places() < 0 || numeral.places() > most)
    return std::nullopt;
  const unsigned long top = append_digits(append_digits(0, numeral.whole), numeral.decimals);
  unsigned long bottom = numeral.is_fraction() ? append_digits(0, numeral.denominator) : 1;
  for (long i = 0; i < numeral.places(); ++i) bottom *= 10;
  const unsigned long common = std::gcd(top, bottom);
  return std::make_optional<Rational>(top / common, bottom / common);
}

Rational long_value(const Numeral& numeral) {
  const Integer top(std::string(numeral.whole).append(numeral.decimals), 10);
  if (numeral.is_fraction()) return ratio(top, Integer(std::string(numeral.denominator), 10));
  return top * power(10, -numeral.places());
}

}  // namespace

std::optional<std::size_t> whole_number(std::string_view text) {
  std::size_t value = SIZE_MAX;
  const char* end = std::to_address(text.end());
  if (text.empty() || std::from_chars(std::to_address(text.begin()), end, value).ptr != end)
    return std::nullopt;
  return value;
}

int infinity_sign(std::string_view text) {
  skip_blanks(text);
  constexpr std::string_view typeset_minus = "\u2212";
  const bool typeset = text.starts_with(typeset_minus);
  if (typeset) text.remove_prefix(typeset_minus.size());
  const int sign = typeset || take_minus(text) ? -1 : 1;
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  // After the usual three come those of YAML, SymPy and JSONLab.
  for (const std::string_view word : {"inf", "infinity", "\u221E", ".inf", "oo", "_inf_"})
    if (std::ranges::equal(text, word, {}, lower, lower)) return sign;
  return 0;
}

// Every number of a file passes through here twice, and the calls cost more than the work.
[[gnu::flatten]] std::optional<Numeral> Numeral::scan(std::string_view text) {
  Numeral numeral;
  skip_blanks(text);
  numeral.negative = take_minus(text);
  numeral.whole = take_digits(text);
  const bool has_point = take_one_of(text, '.', '.');
  if (has_point) numeral.decimals = take_digits(text);
  if (numeral.whole.empty() && numeral.decimals.empty()) return std::nullopt;
  if (take_one_of(text, 'e', 'E')) {
    const bool minus = take_minus(text);
    const auto size = whole_number(take_digits(text));
    if (!size) return std::nullopt;
    numeral.exponent = static_cast<long>(std::min(*size, limits::exponent + 1)) * (minus ? -1 : 1);
  } else if (skip_blanks(text); !has_point && take_one_of(text, '/', '/')) {
    skip_blanks(text);
    numeral.denominator = take_digits(text);
    if (numeral.denominator.empty()) return std::nullopt;
  }
  skip_blanks(text);
  return text.empty() ? std::optional(numeral) : std::nullopt;
}

Numeral Numeral::parse(std::string_view text) {
  limits::require(text.size(), limits::digits, "digits in one number");
  const auto numeral = scan(text);
  if (!numeral && infinity_sign(text) != 0)
    throw InputError(excerpt(text) + " is not a number; only a reward may be infinite");
  if (!numeral) throw InputError(excerpt(text) + " is not a number such as 3, 0.25, 1e-6 or 1/3");
  if (static_cast<std::size_t>(std::labs(numeral->exponent)) > limits::exponent)
    throw InputError(
        fmt::format("the exponent of {} is past the limit of {}", excerpt(text), limits::exponent));
  if (numeral->is_fraction() && after_leading_zeros(numeral->denominator) == 0)
    throw InputError(excerpt(text) + " divides by zero");
  return *numeral;
}

Rational Numeral::value() const {
  std::optional<Rational> result = word_sized_value(*this);
  if (!result) result = long_value(*this);
  if (negative) *result = -*result;
  return std::move(*result);
}

std::size_t Numeral::significant_digits() const {
  const std::size_t before_point = after_leading_zeros(whole);
  return before_point > 0 ? before_point + decimals.size() : after_leading_zeros(decimals);
}

std::size_t Numeral::weight() const {
  const std::size_t digits = whole.size() + decimals.size() + denominator.size() +
                             static_cast<std::size_t>(std::labs(exponent));
  return 1 + digits / limits::digits_per_entry;
}

}  // namespace pomgeo::read

pomgeo::Rational pomgeo::parse_number(std::string_view text) {
  return read::Numeral::parse(text).value();
}

pomgeo::Vector pomgeo::parse_numbers(std::string_view text) {
  Vector numbers;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    numbers.push_back(parse_number(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  return numbers;
}
