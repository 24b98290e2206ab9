// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// A JSON tree that keeps each number as written, and whose errors name the line and the path.
#include <pomgeo/exact/rational.hpp>

#include <cstdint>
#include <optional>

#include "read/numeral.hpp"
#include "read/source.hpp"

namespace pomgeo::read {

class JsonDocument;
struct JsonMember;

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

/// A value inside a document, which must outlive it. Cheap to copy.
/// Asking for what the value is not throws InputError, as `fail` does.
class Json {
 public:
  Json(const JsonDocument& document, std::uint32_t node) : document_(&document), node_(node) {}

  [[nodiscard]] JsonKind kind() const;
  [[nodiscard]] bool is_null() const { return kind() == JsonKind::null; }
  [[nodiscard]] bool is_string() const { return kind() == JsonKind::string; }
  [[nodiscard]] bool is_array() const { return kind() == JsonKind::array; }
  [[nodiscard]] bool is_object() const { return kind() == JsonKind::object; }
  [[nodiscard]] bool is_container() const { return is_array() || is_object(); }

  /// A string's content, or a number as written.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] bool boolean() const;
  /// A JSON number or a string such as "1/3", exactly as written.
  [[nodiscard]] Rational number() const { return numeral().value(); }
  [[nodiscard]] Numeral numeral() const;
  /// A whole number below `end`.
  [[nodiscard]] std::size_t index(std::size_t end = SIZE_MAX) const;

  [[nodiscard]] std::vector<Json> items() const;
  /// In the file's order. No key repeats.
  [[nodiscard]] std::vector<JsonMember> members() const;
  [[nodiscard]] std::optional<Json> find(std::string_view key) const;
  [[nodiscard]] Json at(std::string_view key) const;
  /// Refuses an object that has any other key.
  void allow_keys(std::initializer_list<std::string_view> keys) const;

  [[nodiscard]] Place place() const;
  /// Such as transition[0]["go"]. Empty for the root.
  [[nodiscard]] std::string path() const;
  /// Throws "source: line 3: path: cause".
  [[noreturn]] void fail(std::string_view cause) const;
  /// Throws "...: expected `what`, but found an array", or whatever it is.
  [[noreturn]] void expected(std::string_view what) const;

 private:
  /// An object's keys and values alternate.
  [[nodiscard]] std::vector<Json> children() const;

  const JsonDocument* document_;
  std::uint32_t node_;
};

struct JsonMember {
  std::string_view key;
  Json value;
};

class JsonDocument {
 public:
  /// A bare infinity becomes a string.
  /// @throws InputError for bad syntax, a repeated key, or a text past the limits.
  JsonDocument(std::string_view text, std::string source);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;
  ~JsonDocument() = default;

  [[nodiscard]] Json root() const { return {*this, 0}; }

 private:
  friend class Json;
  class Builder;

  /// [begin, end) is a scalar's text in `texts_`, or a container's descendants in `nodes_`.
  struct Node {
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t line;
    JsonKind kind;
  };

  std::string source_;
  std::string texts_;
  std::vector<Node> nodes_;
};

/// A JSON string literal. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace pomgeo::read
