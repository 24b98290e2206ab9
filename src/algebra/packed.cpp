// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/packed.hpp"

#include <algorithm>
#include <bit>

namespace pomgeo::algebra {

std::optional<Packing> Packing::of(const Indices& degrees) {
  Packing packing;
  std::uint64_t place = 1;
  for (const std::size_t degree : degrees) {
    packing.places_.push_back(place);
    if (__builtin_mul_overflow(place, degree + 1, &place)) return std::nullopt;
  }
  return packing;
}

std::optional<Packed> Packing::pack(const Mpoly& polynomial) const {
  Packed packed;
  for (const Term& term : polynomial.terms()) {
    if (mpz_sizeinbase(term.coefficient.get_num_mpz_t(), 2) > 56) return std::nullopt;
    PackedTerm& item = packed.emplace_back();
    item.coefficient = term.coefficient.get_num().get_si();
    for (const auto& [base, exponent] : term.powers) item.monomial += places_[base] * exponent;
  }
  return packed;
}

Mpoly Packing::unpack(const Packed& packed, const Ring& ring) const {
  Mpoly result(ring);
  flint::Fmpz coefficient;
  // The ring numbers its variables backwards.
  std::vector<mp_limb_t> exponents(places_.size());
  for (auto [value, rest] : packed) {
    fmpz_set_signed_uiui(coefficient, static_cast<mp_limb_t>(value >> 64U),
                         static_cast<mp_limb_t>(value));
    for (std::size_t i = 0; i < exponents.size(); ++i) {
      exponents[i] = rest / places_.rbegin()[static_cast<long>(i)];
      rest %= places_.rbegin()[static_cast<long>(i)];
    }
    fmpz_mpoly_push_term_fmpz_ui(&result.terms_, coefficient, exponents.data(), ring);
  }
  fmpz_mpoly_sort_terms(&result.terms_, ring);
  return result;
}

inline std::uint32_t& PackedSum::slot_of(std::uint64_t monomial) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = monomial * 0x9E3779B97F4A7C15U >> std::countl_zero(mask);
  while (slots_[at] != 0 && terms_[slots_[at] - 1].monomial != monomial) at = (at + 1) & mask;
  return slots_[at];
}

void PackedSum::make_room(std::size_t terms) {
  if (2 * terms < slots_.size()) return;
  slots_.assign(std::bit_ceil(4 * terms + 4), 0);
  for (std::uint32_t i = 0; i < terms_.size(); ++i) slot_of(terms_[i].monomial) = i + 1;
}

void PackedSum::add_product(const Packed& left, const Packed& right, bool negated) {
  for (const PackedTerm& factor : left) {
    make_room(terms_.size() + right.size());
    const Wide scale = negated ? -factor.coefficient : factor.coefficient;
    for (const PackedTerm& term : right) {
      std::uint32_t& slot = slot_of(factor.monomial + term.monomial);
      if (slot == 0) {
        terms_.push_back({0, factor.monomial + term.monomial});
        slot = static_cast<std::uint32_t>(terms_.size());
      }
      terms_[slot - 1].coefficient += scale * term.coefficient;
    }
  }
}

Packed PackedSum::take() {
  std::erase_if(terms_, [](const PackedTerm& term) { return term.coefficient == 0; });
  Packed sum = terms_;
  terms_.clear();
  std::ranges::fill(slots_, 0);
  return sum;
}

Wide height(const Packed& polynomial) {
  Wide largest = 0;
  for (const PackedTerm& term : polynomial)
    largest = std::max({largest, term.coefficient, -term.coefficient});
  return largest;
}

}  // namespace pomgeo::algebra
