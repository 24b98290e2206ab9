// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace pomgeo::solver::tuning {

inline constexpr int climb_steps = 150;
inline constexpr int climb_period = 32;
inline constexpr double temperature = 0.6;
inline constexpr double softness = 2;
inline constexpr int descent_steps = 40;
inline constexpr double least_descent = 0.005;
inline constexpr int lifted_steps = 6;
inline constexpr double least_lifted_gain = 0.05;
inline constexpr double price_of_level = 0.2;
inline constexpr double least_trim = 0.02;
inline constexpr double trim_worth_a_round = 0.5;
inline constexpr double doubt_weight = 0.4;
inline constexpr double least_worth = 0.03;
inline constexpr double dissent_weight = 8;

}  // namespace pomgeo::solver::tuning
