// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/exact/datum.hpp>

namespace pomgeo {

/// Table 1 of Montúfar, Ghazi-Zahedi and Ay: the reset chain's optimal policy and reward for each
/// K from 1 to `actions`, with one t for every step.
/// @throws InputError past the limit of `closed_form`, and Stopped at the deadline.
[[nodiscard]] Record reset_chain_table(std::size_t observations, std::size_t actions,
                                       const Vector& t, const Deadline& deadline = {});

}  // namespace pomgeo
