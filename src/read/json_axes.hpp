// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// What the axes of a JSON model's tables stand for.
#include <array>

#include "read/axis.hpp"

namespace pomgeo::read {

enum Role : std::size_t { state_role, action_role, next_role, observation_role };
inline constexpr std::array<std::string_view, 4> role_names{"state", "action", "next",
                                                            "observation"};

/// The roles of a table's axes, outermost first.
using Order = std::vector<Role>;

/// An index for each role, or `unset`.
using Position = std::array<std::size_t, 4>;
inline constexpr std::size_t unset = SIZE_MAX;

/// The key "axes" that declares this order.
[[nodiscard]] std::string spell_axes(std::string_view table, const Order& order);

/// The order that a list of role names declares for a table whose full order is `usual`.
[[nodiscard]] Order declared_order(std::string_view table, const Json& names, const Order& usual);

/// Every order that could be declared for a table with this many axes.
[[nodiscard]] std::vector<Order> possible_orders(std::string_view table, Order usual,
                                                 std::size_t axes);

/// How deeply a table is nested, from 1 to 3.
[[nodiscard]] std::size_t axis_count(const Json& table);

/// The names along an axis that has no list: 0, 1, ... for arrays, or else the keys in use.
[[nodiscard]] Axis implied_axis(std::string_view noun, const Json& table, const Order& order,
                                Role role);

}  // namespace pomgeo::read
