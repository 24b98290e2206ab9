// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/axis.hpp"

#include <pomgeo/base/limits.hpp>

#include <fmt/format.h>

namespace pomgeo::read {

Axis::Axis(std::string_view noun, Names names, const Place& place)
    : noun_(noun), names_(std::move(names)) {
  if (names_.empty()) place.fail(fmt::format("the model has no {}s", noun));
  for (std::size_t i = 0; i < size(); ++i)
    if (!indices_.emplace(names_[i], i).second)
      place.fail(fmt::format("two {}s are named {}", noun, excerpt(names_[i])));
}

std::optional<std::size_t> Axis::find(std::string_view name) const {
  const auto found = indices_.find(std::string(name));
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::string Axis::label(std::size_t index) const {
  return fmt::format("{} {}", noun_, excerpt(names_[index]));
}

std::string Axis::unknown(std::string_view name) const {
  constexpr std::size_t shown = 8;
  std::string known;
  for (std::size_t i = 0; i < std::min(shown, size()); ++i)
    known += (i == 0 ? "" : ", ") + excerpt(names_[i]);
  if (size() > shown) known += fmt::format(", ... ({} in all)", size());
  return fmt::format("there is no {0} {1}; the {0}s are {2}", noun_, excerpt(name), known);
}

std::vector<std::pair<std::size_t, Json>> Axis::parts(const Json& container) const {
  std::vector<std::pair<std::size_t, Json>> result;
  if (container.is_object()) {
    for (const auto& [key, value] : container.members()) {
      const auto index = find(key);
      if (!index) value.fail(unknown(key));
      result.emplace_back(*index, value);
    }
    return result;
  }
  if (!container.is_array())
    container.expected(fmt::format("an array or an object with an entry for each {}", noun_));
  const std::vector<Json> items = container.items();
  if (items.size() != size())
    container.fail(
        fmt::format("its length is {}, but the number of {}s is {}", items.size(), noun_, size()));
  result.reserve(size());
  for (const Json& item : items) result.emplace_back(result.size(), item);
  return result;
}

Axis counted_axis(std::string_view noun, std::string_view count, const Place& place) {
  const auto size = whole_number(count);
  if (!size) place.fail(fmt::format("{} is not a number of {}s", excerpt(count), noun));
  if (*size > limits::names)
    place.fail(
        fmt::format("{} {}s are past the limit of {}", count.substr(0, 60), noun, limits::names));
  return {noun, numbered(*size), place};
}

Axis declared_axis(std::string_view noun, const Json& declaration) {
  const Place place = declaration.place();
  if (declaration.kind() == JsonKind::number) return counted_axis(noun, declaration.text(), place);
  const std::vector<Json> items = declaration.items();
  place.blame([&] { limits::require(items.size(), limits::names, std::string(noun) + "s"); });
  Names names;
  for (const Json& name : items) names.emplace_back(name.text());
  return {noun, std::move(names), place};
}

}  // namespace pomgeo::read
