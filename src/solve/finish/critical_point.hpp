// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Isolating a critical point of the level, by Krawczyk's test in ball arithmetic.
#include <optional>

#include "algebra/monomials.hpp"
#include "solve/face/face_system.hpp"

namespace pomgeo::solver {

/// What one step of the exact finish may use: with the search's queue, that stays under 1 GB.
inline constexpr std::size_t most_finish_bytes = std::size_t{450} << 20U;

struct Interval {
  Rational lower;
  Rational upper;

  [[nodiscard]] Rational middle() const { return (lower + upper) / 2; }
  [[nodiscard]] bool contains(const Interval& other) const {
    return lower <= other.lower && other.upper <= upper;
  }
  [[nodiscard]] Interval operator-(const Interval& other) const {
    return {lower - other.upper, upper - other.lower};
  }
};
/// An interval for each free variable.
using Box = std::vector<Interval>;

struct CriticalPoint {
  /// Holds no other critical point.
  Box isolating;
  Box point;
  Interval level;
};

/// A level top / bottom, with as many equations as variables. Their zeros count as its critical
/// points.
struct PolynomialSystem {
  algebra::Monomials top;
  algebra::Monomials bottom;
  std::vector<algebra::Monomials> equations;
  /// [i][j] is the derivative of equation i in variable j.
  std::vector<std::vector<algebra::Monomials>> jacobian;
};

/// The only critical point in a box around `box`, or nothing if that cannot be proved.
/// @throws Stopped at the deadline.
[[nodiscard]] std::optional<CriticalPoint> isolate(const FaceSystem& system, const Box& box,
                                                   const Deadline& deadline);

[[nodiscard]] std::optional<CriticalPoint> isolate(const PolynomialSystem& system, const Box& box,
                                                   const Deadline& deadline);

/// The point to about 2^-bits. @throws Stopped at the deadline.
template <class System>
[[nodiscard]] CriticalPoint refined(const System& system, CriticalPoint critical, std::size_t bits,
                                    const Deadline& deadline);

}  // namespace pomgeo::solver
