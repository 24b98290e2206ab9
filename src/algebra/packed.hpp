// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Polynomials in machine words, for the many small products of an expansion in minors.
#include <optional>

#include "algebra/mpoly.hpp"

namespace pomgeo::algebra {

__extension__ using Wide = __int128;

struct PackedTerm {
  Wide coefficient = 0;
  /// The exponents as digits, so that monomials multiply by adding.
  std::uint64_t monomial = 0;
};

/// Terms with distinct monomials, in no order.
using Packed = std::vector<PackedTerm>;

/// The numbering of the monomials whose exponents stay within given degrees.
class Packing {
 public:
  /// Nothing if they do not fit in a word.
  [[nodiscard]] static std::optional<Packing> of(const Indices& degrees);

  /// Nothing if a coefficient needs over 56 bits.
  [[nodiscard]] std::optional<Packed> pack(const Mpoly& polynomial) const;
  [[nodiscard]] Mpoly unpack(const Packed& packed, const Ring& ring) const;

 private:
  /// [i] is the number of variable i itself.
  std::vector<std::uint64_t> places_;
};

/// A sum of products in a hash table. The caller must rule out overflow.
class PackedSum {
 public:
  void add_product(const Packed& left, const Packed& right, bool negated);
  /// Returns the sum, and starts a new one.
  [[nodiscard]] Packed take();

 private:
  void make_room(std::size_t terms);
  std::uint32_t& slot_of(std::uint64_t monomial);

  Packed terms_;
  /// One more than an index into `terms_`, or 0. The length is a power of two.
  std::vector<std::uint32_t> slots_;
};

/// The size of the largest coefficient.
[[nodiscard]] Wide height(const Packed& polynomial);

}  // namespace pomgeo::algebra
