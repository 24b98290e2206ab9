// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/cassandra/cassandra.hpp"

#include <pomgeo/base/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace pomgeo::read {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_sign(char c) { return c == ':' || c == '*'; }
bool ends_word(char c) { return is_space(c) || is_sign(c) || c == '#'; }

}  // namespace

void Token::expected(std::string_view what) const {
  place.fail(fmt::format("expected {}, but found {}", what,
                         text.empty() ? "the end of the file" : excerpt(text)));
}

Tokens::Tokens(std::string_view text, std::string_view source) : rest_(text), place_{source, 1} {
  take();
}

void Tokens::skip_space() {
  bool in_comment = false;
  for (; !rest_.empty(); rest_.remove_prefix(1)) {
    const char c = rest_.front();
    if (c == '\n' || (c == '\r' && !rest_.starts_with("\r\n"))) {
      ++place_.line;
      in_comment = false;
    } else if (c == '#') {
      in_comment = true;
    } else if (!in_comment && !is_space(c)) {
      return;
    }
  }
}

Token Tokens::take() {
  const Token taken = next_;
  const Place last = place_;
  skip_space();
  const auto size = !rest_.empty() && is_sign(rest_.front())
                        ? 1
                        : std::ranges::find_if(rest_, ends_word) - rest_.begin();
  if (size == 0) place_ = last;
  next_ = {rest_.substr(0, size), place_};
  rest_.remove_prefix(size);
  return taken;
}

bool Tokens::take_if(std::string_view text) {
  if (next_.text != text) return false;
  take();
  return true;
}

bool Tokens::at_boundary() const {
  Tokens ahead = *this;
  const std::string_view word = ahead.take().text;
  if (word == "start" && !ahead.take_if("include")) ahead.take_if("exclude");
  return word.empty() || ahead.take_if(":");
}

std::vector<Token> Tokens::take_list() {
  std::vector<Token> list;
  while (!at_boundary()) {
    if (list.size() == limits::names)
      next_.place.fail(fmt::format("this list is past the limit of {} items", limits::names));
    list.push_back(take());
  }
  return list;
}

}  // namespace pomgeo::read
