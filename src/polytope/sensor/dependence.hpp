// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Linear algebra on a sensor, in memory that follows its non-zero entries.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/exact/sparse.hpp>

namespace pomgeo {

/// The non-zero rows of a reduced row echelon form. Each starts with its leading 1.
/// @throws InputError if elimination fills the matrix, and it is too large to hold densely.
[[nodiscard]] std::vector<SparseRow> sparse_echelon(std::vector<SparseRow> rows,
                                                    std::size_t columns,
                                                    const Deadline& deadline = {});

/// The rows of that form on the columns that take part in a linear dependence, and perhaps on
/// more. A column that leads none of them, but occurs in one, depends on the columns before it.
/// No column may be zero.
[[nodiscard]] std::vector<SparseRow> dependences(const std::vector<SparseRow>& rows,
                                                 std::size_t columns);

}  // namespace pomgeo
