// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The parts from which a chain's linear systems are made.
#include <pomgeo/chain/classes.hpp>

namespace pomgeo {

enum class Unknown { values, visits };

[[nodiscard]] Indices reached_from(const Chain& chain, const Vector& start);
[[nodiscard]] bool is_constant(const Vector& numbers);

/// I - discount P for values, and its transpose for visits.
[[nodiscard]] std::vector<SparseRow> resolvent_rows(Chain part, const Rational& discount,
                                                    Unknown unknown);

/// The left side of gain + h = reward + P h on a class, with h = 0 in its last state, whose place
/// the gain takes.
[[nodiscard]] std::vector<SparseRow> relative_rows(Chain closed);

}  // namespace pomgeo
