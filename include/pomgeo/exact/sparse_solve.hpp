// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/exact/scaled_vector.hpp>

#include <optional>

namespace pomgeo {

/// The x with A x = b for a square A, given by its rows, or nothing if A is singular.
/// @throws Stopped at the deadline.
[[nodiscard]] std::optional<ScaledVector> solve_sparse(const std::vector<SparseRow>& a,
                                                       const Vector& b,
                                                       const Deadline& deadline = {});

}  // namespace pomgeo
