// SPDX-License-Identifier: GPL-3.0-or-later
// The only file of this layer that includes nlohmann-json, which is slow to compile.
#include <pomgeo/base/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "read/json.hpp"

namespace pomgeo::read {

// The parser refuses a number that overflows its floating type, which is otherwise unused.
using WideJson = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                      std::uint64_t, long double>;

struct JsonProgress {
  std::size_t line = 1;
  /// The line of the last character that was not a line end: the parser looks one past a number.
  std::size_t token_line = 1;
};

/// Counts lines as the parser consumes the text.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  std::string_view::iterator at;
  JsonProgress* progress;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    if (*at++ == '\n') {
      ++progress->line;
    } else {
      progress->token_line = progress->line;
    }
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

namespace {

std::string syntax_cause(const WideJson::exception& error, std::string_view rest) {
  constexpr int number_overflow = 406;
  if (error.id == number_overflow)
    return fmt::format("a number's exponent is past the limit of {}", limits::exponent);
  if (rest.starts_with("NaN")) return "NaN is not a number; for an unavailable action, write null";
  std::string_view cause = error.what();
  if (const std::size_t dash = cause.find(" - "); dash != cause.npos) cause.remove_prefix(dash + 3);
  return fmt::format("not valid JSON: {}, at {}", cause.substr(0, cause.find("; last read")),
                     rest.empty() ? "the end" : excerpt(rest.substr(0, 20)));
}

/// Python, Julia and others write a bare -Infinity or -Inf, which JSON lacks. Returns the text with
/// each of them in quotes, or nothing if there is none.
std::optional<std::string> with_quoted_infinities(std::string_view text) {
  std::string quoted;
  std::size_t copied = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (in_string && text[i] == '\\') ++i;
    // No word of JSON has this letter.
    if (in_string || (text[i] != 'i' && text[i] != 'I')) continue;
    constexpr std::string_view separators = "[]{},:\" \t\r\n";
    const std::size_t begin = text.find_last_of(separators, i) + 1;
    const std::string_view word = text.substr(begin, text.find_first_of(separators, i) - begin);
    if (infinity_sign(word) == 0) break;
    quoted += fmt::format("{}\"{}\"", text.substr(copied, begin - copied), word);
    copied = begin + word.size();
    i = copied - 1;
  }
  if (copied == 0) return std::nullopt;
  return quoted.append(text.substr(copied));
}

}  // namespace

/// Receives the parser's events.
class JsonDocument::Builder {
 public:
  Builder(JsonDocument& document, std::string_view text) : document_(document), text_(text) {}

  void parse() {
    WideJson::sax_parse(CountingIterator{text_.begin(), &progress_},
                        CountingIterator{text_.end(), &progress_}, this);
  }

  bool null() { return scalar(JsonKind::null, ""); }
  bool boolean(bool value) { return scalar(JsonKind::boolean, value ? "t" : "f"); }
  bool number_integer(std::int64_t value) { return integer(fmt::format_int(value)); }
  bool number_unsigned(std::uint64_t value) { return integer(fmt::format_int(value)); }
  bool number_float(long double /*rounded*/, std::string written) {
    // The parser puts in the decimal mark of the process's locale.
    std::ranges::replace(written, ',', '.');
    return scalar(JsonKind::number, written);
  }
  bool string(const std::string& value) { return scalar(JsonKind::string, value); }
  bool key(const std::string& value) { return string(value); }
  static bool binary(const WideJson::binary_t& /*never in text*/) { return false; }
  bool start_array(std::size_t /*unknown*/) { return open(JsonKind::array); }
  bool start_object(std::size_t /*unknown*/) { return open(JsonKind::object); }
  bool end_array() {
    document_.nodes_[open_.back()].end = next_node();
    open_.pop_back();
    return true;
  }
  bool end_object() {
    const Json object(document_, open_.back());
    end_array();
    std::vector<JsonMember> members = object.members();
    std::ranges::sort(members, {}, [](const JsonMember& member) {
      return std::pair(member.key, member.value.place().line);
    });
    const auto twice = std::ranges::adjacent_find(members, {}, &JsonMember::key);
    if (twice != members.end())
      twice[1].value.place().fail("the key " + excerpt(twice->key) + " appears twice");
    return true;
  }
  bool parse_error(std::size_t consumed, const std::string& /*token*/,
                   const WideJson::exception& error) {
    here().fail(syntax_cause(error, text_.substr(std::min(consumed - 1, text_.size()))));
  }

 private:
  [[nodiscard]] Place here() const { return {document_.source_, progress_.token_line}; }
  [[nodiscard]] std::uint32_t next_node() const {
    return static_cast<std::uint32_t>(document_.nodes_.size());
  }
  void add(JsonKind kind, std::size_t begin, std::size_t end) {
    document_.nodes_.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end),
                                static_cast<std::uint32_t>(progress_.token_line), kind});
  }
  bool scalar(JsonKind kind, std::string_view text) {
    add(kind, document_.texts_.size(), document_.texts_.size() + text.size());
    document_.texts_ += text;
    return true;
  }
  bool integer(const fmt::format_int& digits) {
    return scalar(JsonKind::number, {digits.data(), digits.size()});
  }
  bool open(JsonKind kind) {
    if (open_.size() == limits::nesting)
      here().fail(fmt::format("the nesting is past the limit of {} levels", limits::nesting));
    open_.push_back(next_node());
    add(kind, next_node() + 1, 0);
    return true;
  }

  JsonDocument& document_;
  std::string_view text_;
  JsonProgress progress_;
  std::vector<std::uint32_t> open_;
};

JsonDocument::JsonDocument(std::string_view text, std::string source) : source_(std::move(source)) {
  text = checked_text(text, source_);
  // Each key or value but the first follows one of these, so a refusal needs no parsing.
  const auto values = static_cast<std::size_t>(std::ranges::count_if(
      text, [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; }));
  Place{source_}.blame([&] { limits::require(values, limits::json_values, "JSON values"); });
  nodes_.reserve(values + 1);
  const auto quoted = with_quoted_infinities(text);
  Builder(*this, quoted ? std::string_view(*quoted) : text).parse();
}

std::string json_string(std::string_view text) {
  return WideJson(text).dump(-1, ' ', false, WideJson::error_handler_t::replace);
}

bool is_utf8(std::string_view text) {
  return json_string(text) ==
         WideJson(text).dump(-1, ' ', false, WideJson::error_handler_t::ignore);
}

}  // namespace pomgeo::read
