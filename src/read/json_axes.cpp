// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/json_axes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_set>

namespace pomgeo::read {
namespace {

/// The values one level further in.
std::vector<Json> inner_values(const std::vector<Json>& containers) {
  std::vector<Json> inner;
  for (const Json& container : containers) {
    if (container.is_array())
      for (const Json& item : container.items()) inner.push_back(item);
    if (container.is_object())
      for (const JsonMember& member : container.members()) inner.push_back(member.value);
  }
  return inner;
}

bool has_role(const Order& order, Role role) { return std::ranges::count(order, role) > 0; }

/// A chain's transitions need no actions, and a reward needs only the state.
bool has_needed_roles(std::string_view table, const Order& order) {
  return has_role(order, state_role) &&
         (table == "reward" ||
          has_role(order, table == "transition" ? next_role : observation_role));
}

}  // namespace

std::string spell_axes(std::string_view table, const Order& order) {
  std::vector<std::string_view> names;
  for (const Role role : order) names.push_back(role_names[role]);
  return fmt::format(R"("axes": {{"{}": ["{}"]}})", table, fmt::join(names, R"(", ")"));
}

Order declared_order(std::string_view table, const Json& names, const Order& usual) {
  Order order;
  if (names.is_array())
    for (const Json& name : names.items())
      for (const Role role : usual)
        if (name.text() == role_names[role] && !has_role(order, role)) order.push_back(role);
  if (!has_needed_roles(table, order) || order.size() != names.items().size())
    names.fail("expected some order of the names in " + spell_axes(table, usual));
  return order;
}

std::vector<Order> possible_orders(std::string_view table, Order usual, std::size_t axes) {
  std::set<Order> orders;
  do {
    Order order = usual;
    order.resize(std::min(axes, usual.size()));
    if (has_needed_roles(table, order)) orders.insert(std::move(order));
  } while (std::ranges::next_permutation(usual).found);
  return {orders.begin(), orders.end()};
}

std::size_t axis_count(const Json& table) {
  std::vector<Json> level{table};
  for (std::size_t count = 1; count < 3; ++count) {
    level = inner_values(level);
    if (std::ranges::none_of(level, &Json::is_container)) return count;
  }
  return 3;
}

Axis implied_axis(std::string_view noun, const Json& table, const Order& order, Role role) {
  if (!has_role(order, role)) return {noun, numbered(1)};
  std::vector<Json> level{table};
  for (std::size_t depth = 0; order[depth] != role; ++depth) level = inner_values(level);
  Names keys;
  std::unordered_set<std::string_view> seen;
  for (const Json& container : level) {
    if (container.is_array())
      return counted_axis(noun, std::to_string(container.items().size()), container.place());
    if (container.is_object())
      for (const JsonMember& member : container.members())
        if (seen.insert(member.key).second) keys.emplace_back(member.key);
  }
  if (keys.empty()) table.fail(fmt::format("it has no axis of {}s", noun));
  const Names numbers = numbered(keys.size());
  if (std::ranges::all_of(numbers, [&](const std::string& key) { return seen.contains(key); }))
    keys = numbers;
  return {noun, std::move(keys), table.place()};
}

}  // namespace pomgeo::read
