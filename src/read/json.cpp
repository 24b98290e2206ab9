// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/json.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace pomgeo::read {

JsonKind Json::kind() const { return document_->nodes_[node_].kind; }

Place Json::place() const { return {document_->source_, document_->nodes_[node_].line}; }

std::string_view Json::text() const {
  if (!is_string() && kind() != JsonKind::number) expected("a string");
  const auto& node = document_->nodes_[node_];
  return std::string_view(document_->texts_).substr(node.begin, node.end - node.begin);
}

bool Json::boolean() const {
  if (kind() != JsonKind::boolean) expected("true or false");
  return document_->texts_[document_->nodes_[node_].begin] == 't';
}

Numeral Json::numeral() const {
  if (!is_string() && kind() != JsonKind::number) expected("a number");
  try {
    return Numeral::parse(text());
  } catch (const InputError& error) {
    fail(error.what());
  }
}

std::size_t Json::index(std::size_t end) const {
  if (kind() != JsonKind::number) expected("a whole number");
  const auto value = whole_number(text());
  if (!value) fail(excerpt(text()) + " is not a whole number of 0 or more");
  if (*value >= end) fail(fmt::format("{} is not below {}", excerpt(text()), end));
  return *value;
}

std::vector<Json> Json::children() const {
  std::vector<Json> result;
  const auto& nodes = document_->nodes_;
  for (std::uint32_t next = nodes[node_].begin; next < nodes[node_].end;) {
    result.emplace_back(*document_, next);
    next = result.back().is_container() ? nodes[next].end : next + 1;
  }
  return result;
}

std::vector<Json> Json::items() const {
  if (!is_array()) expected("an array");
  return children();
}

std::vector<JsonMember> Json::members() const {
  if (!is_object()) expected("an object");
  const std::vector<Json> parts = children();
  std::vector<JsonMember> result;
  for (std::size_t i = 0; i < parts.size(); i += 2)
    result.push_back({parts[i].text(), parts[i + 1]});
  return result;
}

std::optional<Json> Json::find(std::string_view key) const {
  for (const JsonMember& member : members())
    if (member.key == key) return member.value;
  return std::nullopt;
}

Json Json::at(std::string_view key) const {
  const auto found = find(key);
  if (!found) fail(fmt::format("the key \"{}\" is missing", key));
  return *found;
}

void Json::allow_keys(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : members())
    if (std::ranges::find(keys, key) == keys.end())
      value.place().fail(fmt::format("unknown key {}; the keys here are {}", excerpt(key),
                                     fmt::join(keys.begin(), keys.end(), ", ")));
}

std::string Json::path() const {
  std::string path;
  for (Json parent = document_->root(); parent.node_ != node_;) {
    const std::vector<Json> parts = parent.children();
    const auto child = std::ranges::upper_bound(parts, node_, {}, &Json::node_) - 1;
    if (parent.is_array()) {
      path += fmt::format("[{}]", child - parts.begin());
    } else {
      const std::string key = excerpt(child[-1].text());
      const bool bare = parent.node_ == 0 && key.ends_with('"');
      path += bare ? key.substr(1, key.size() - 2) : "[" + key + "]";
    }
    parent = *child;
  }
  return path;
}

void Json::fail(std::string_view cause) const {
  place().fail(node_ == 0 ? std::string(cause) : fmt::format("{}: {}", path(), cause));
}

void Json::expected(std::string_view what) const {
  constexpr std::array found{"null", "a boolean", "a number", "a string", "an array", "an object"};
  fail(fmt::format("expected {}, but found {}", what, found[static_cast<std::size_t>(kind())]));
}

}  // namespace pomgeo::read
