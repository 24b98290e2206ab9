// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/exact/sparse.hpp>

namespace pomgeo {

/// Rationals over one positive denominator, not in lowest terms. The entries of a linear system's
/// solution share theirs, and sums and comparisons in this form need no greatest common divisor.
struct ScaledVector {
  std::vector<Integer> numerators;
  Integer denominator = 1;
};

/// Over the least common denominator.
[[nodiscard]] ScaledVector scaled(const Vector& numbers);

/// Each entry in lowest terms.
[[nodiscard]] Vector reduced(const ScaledVector& numbers, const Deadline& deadline = {});

/// left · right, times the denominator of `right`.
[[nodiscard]] Rational dot_numerators(const SparseRow& left, const ScaledVector& right);
[[nodiscard]] Rational dot(const SparseRow& left, const ScaledVector& right);

}  // namespace pomgeo
