// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/model/pomdp.hpp>

#include <ranges>
#include <unordered_map>

#include "read/json.hpp"
#include "read/rounding.hpp"

namespace pomgeo::read {

/// The states, the observations or the actions, with look-up by name.
class Axis {
 public:
  /// `noun` is "state", "observation" or "action".
  /// @throws InputError if there are no names, too many, or one is repeated.
  Axis(std::string_view noun, Names names, const Place& place = {});

  [[nodiscard]] std::string_view noun() const { return noun_; }
  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// The indices that `index` stands for: itself, or all of them if it is SIZE_MAX.
  [[nodiscard]] auto covered(std::size_t index) const {
    return index == SIZE_MAX ? std::views::iota(std::size_t{0}, size())
                             : std::views::iota(index, index + 1);
  }

  /// Such as: state "left".
  [[nodiscard]] std::string label(std::size_t index) const;
  /// The complaint about a name that is not on this axis.
  [[nodiscard]] std::string unknown(std::string_view name) const;

  /// The parts of an array along this axis, or of an object keyed by its names.
  [[nodiscard]] std::vector<std::pair<std::size_t, Json>> parts(const Json& container) const;

 private:
  std::string_view noun_;
  Names names_;
  std::unordered_map<std::string, std::size_t> indices_;
};

/// The names 0, 1, ... for a count that a file declares.
[[nodiscard]] Axis counted_axis(std::string_view noun, std::string_view count, const Place& place);

/// A JSON list of names, or a count.
[[nodiscard]] Axis declared_axis(std::string_view noun, const Json& declaration);

[[nodiscard]] inline Written written(const Json& number) {
  return {number.text(), number.is_string()};
}

/// The same for a value that is not yet known to be a number.
[[nodiscard]] inline Written checked_written(const Json& value) {
  static_cast<void>(value.numeral());
  return written(value);
}

}  // namespace pomgeo::read
