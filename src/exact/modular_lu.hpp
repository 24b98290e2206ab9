// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/budget.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pomgeo::modular {

using Residue = std::uint64_t;

/// Primes must lie below this, so that 255 products of residues sum within 128 bits.
inline constexpr Residue prime_limit = Residue{1} << 60U;

struct Term {
  std::size_t column = 0;
  Residue value = 0;
};
/// By increasing column.
using Row = std::vector<Term>;

/// An LU factorisation modulo a prime. Diagonal pivots are taken in Markowitz's order while they
/// keep the matrix sparse, and what remains is factored as a dense core.
class Factors {
 public:
  /// Nothing if the square matrix is singular modulo the prime.
  /// @throws TooLarge before the factors pass the budget's fill.
  [[nodiscard]] static std::optional<Factors> of(std::vector<Row> rows, Residue prime,
                                                 const Budget& budget);

  [[nodiscard]] Residue prime() const { return prime_; }

  /// Replaces b by the x with A x = b.
  void solve(std::vector<Residue>& b) const;

 private:
  class Eliminator;
  struct Pivot {
    std::size_t index = 0;
    Residue inverse = 0;
  };

  Factors() = default;
  void gather_core(const Budget& budget);
  bool factor_core(const Budget& budget);

  Residue prime_ = 0;
  std::vector<Pivot> pivots_;
  /// [i] holds the multiples of pivot rows that were taken from row i.
  std::vector<Row> lower_;
  /// [i] is pivot row i without its pivot.
  std::vector<Row> upper_;
  std::vector<std::size_t> core_rows_;
  std::vector<std::size_t> core_columns_;
  /// L below the diagonal, U above it, and the inverses of U's diagonal on it.
  std::vector<std::vector<Residue>> core_;
};

}  // namespace pomgeo::modular
