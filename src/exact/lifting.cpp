// SPDX-License-Identifier: GPL-3.0-or-later
#include "exact/lifting.hpp"

#include <pomgeo/base/generator.hpp>

#include <algorithm>
#include <bit>
#include <span>

#include "exact/flint.hpp"
#include "exact/modular_lu.hpp"

#include <flint/ulong_extras.h>

namespace pomgeo {
namespace {

using modular::Residue;

// A reconstruction is believed, and then checked, only if it leaves this many bits unused.
constexpr unsigned long spare_bits = 24;

std::vector<modular::Row> residues_of(const IntegerSystem& system, Residue prime) {
  std::vector<modular::Row> rows;
  for (const auto& [columns, values] : system.rows) {
    modular::Row& row = rows.emplace_back(columns.size());
    for (std::size_t t = 0; t < row.size(); ++t)
      row[t] = {columns[t], mpz_fdiv_ui(values[t].get_mpz_t(), prime)};
  }
  return rows;
}

// The row in machine words if its product with any residues fits in 128 bits, else empty.
std::vector<std::int64_t> words_of(const IntegerRow& row) {
  std::vector<std::int64_t> words;
  std::uint64_t total = 0;
  for (const Integer& value : row.values) {
    if (mpz_sizeinbase(value.get_mpz_t(), 2) > 62) return {};
    words.push_back(value.get_si());
    total += std::abs(words.back());
    if (total >> 63U != 0) return {};
  }
  return words;
}

void subtract_wide(Integer& target, __int128 amount, Integer& scratch) {
  scratch = static_cast<std::int64_t>(amount >> 64U);
  scratch <<= 64U;
  scratch += static_cast<std::uint64_t>(amount);
  target -= scratch;
}

// The denominator of the fraction that is x modulo `modulus`, if both its terms are within `bound`.
std::optional<Integer> denominator_of(const Integer& x, const Integer& modulus,
                                      const Integer& bound) {
  flint::Fmpq fraction;
  const flint::Fmpz most = flint::from(bound);
  if (fmpq_reconstruct_fmpz_2(fraction, flint::from(x), flint::from(modulus), most, most) == 0)
    return std::nullopt;
  return flint::to_rational(fraction).get_den();
}

bool satisfies(const IntegerSystem& system, const ScaledVector& x, const Deadline& deadline) {
  Integer total;
  for (std::size_t i = 0; i < system.rows.size(); ++i) {
    deadline.check();
    const auto& [columns, values] = system.rows[i];
    total = system.right[i] * x.denominator;
    for (std::size_t t = 0; t < columns.size(); ++t)
      mpz_submul(total.get_mpz_t(), x.numerators[columns[t]].get_mpz_t(), values[t].get_mpz_t());
    if (total != 0) return false;
  }
  return true;
}

// The solution's digits in base p, from the lowest.
class Expansion {
 public:
  Expansion(const IntegerSystem& system, modular::Factors factors)
      : system_(system),
        factors_(std::move(factors)),
        residual_(system.right),
        digits_(system.rows.size()),
        squares_{factors_.prime()} {
    Generator generator(0);
    for (const IntegerRow& row : system.rows) {
      words_.push_back(words_of(row));
      weights_.push_back(generator.between(1, 1U << 16U));
    }
  }

  [[nodiscard]] std::size_t length() const { return probe_.size(); }

  void extend() {
    const Residue prime = factors_.prime();
    std::vector<Residue> x(residual_.size());
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = mpz_fdiv_ui(residual_[i].get_mpz_t(), prime);
    factors_.solve(x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      subtract_row(i, x);
      mpz_divexact_ui(residual_[i].get_mpz_t(), residual_[i].get_mpz_t(), prime);
      digits_[i].push_back(x[i]);
      carry_ += static_cast<unsigned __int128>(weights_[i]) * x[i];
    }
    probe_.push_back(static_cast<Residue>(carry_ % prime));
    carry_ /= prime;
    if (length() > std::size_t{1} << squares_.size())
      squares_.emplace_back(squares_.back() * squares_.back());
  }

  // A random combination of the entries has nearly their common denominator, so one
  // reconstruction tells whether there are enough digits, and leaves little for the others.
  [[nodiscard]] std::optional<ScaledVector> guess(const Deadline& deadline) const {
    Integer modulus;
    mpz_ui_pow_ui(modulus.get_mpz_t(), factors_.prime(), length());
    const Integer bound = sqrt(modulus >> spare_bits);
    const std::optional<Integer> first = denominator_of(value_of(probe_), modulus, bound);
    if (!first) return std::nullopt;
    ScaledVector x{{}, *first};
    for (const std::vector<Residue>& digits : digits_) {
      deadline.check();
      const Integer residue = value_of(digits) * x.denominator % modulus;
      Integer numerator = centred(residue, modulus);
      if (abs(numerator) > bound) {
        const std::optional<Integer> missing = denominator_of(residue, modulus, bound);
        if (!missing) return std::nullopt;
        x.denominator *= *missing;
        if (x.denominator > bound) return std::nullopt;
        for (Integer& earlier : x.numerators) earlier *= *missing;
        numerator = centred(residue * *missing % modulus, modulus);
      }
      x.numerators.push_back(std::move(numerator));
    }
    return x;
  }

 private:
  static Integer centred(const Integer& residue, const Integer& modulus) {
    return 2 * residue > modulus ? Integer(residue - modulus) : residue;
  }

  void subtract_row(std::size_t i, const std::vector<Residue>& x) {
    const auto& [columns, values] = system_.rows[i];
    const std::vector<std::int64_t>& words = words_[i];
    if (words.empty()) {
      for (std::size_t t = 0; t < columns.size(); ++t)
        mpz_submul_ui(residual_[i].get_mpz_t(), values[t].get_mpz_t(), x[columns[t]]);
      return;
    }
    __int128 total = 0;
    for (std::size_t t = 0; t < words.size(); ++t)
      total += static_cast<__int128>(words[t]) * static_cast<std::int64_t>(x[columns[t]]);
    subtract_wide(residual_[i], total, scratch_);
  }

  [[nodiscard]] Integer value_of(std::span<const Residue> digits) const {
    Integer value;
    if (digits.size() <= 32) {
      mpz_realloc2(value.get_mpz_t(), 64 * (digits.size() + 1));
      for (std::size_t i = digits.size(); i-- > 0;) {
        value *= factors_.prime();
        value += digits[i];
      }
      return value;
    }
    const std::size_t half = std::bit_floor(digits.size() - 1);
    value = value_of(digits.subspan(half)) * squares_[std::countr_zero(half)];
    value += value_of(digits.first(half));
    return value;
  }

  const IntegerSystem& system_;
  modular::Factors factors_;
  std::vector<std::vector<std::int64_t>> words_;
  // (right - A x) / p^length, where x is the digits so far.
  std::vector<Integer> residual_;
  std::vector<std::vector<Residue>> digits_;
  // [k] is p^(2^k).
  std::vector<Integer> squares_;
  // The digits of weights · x, and what they carry to the next.
  Indices weights_;
  std::vector<Residue> probe_;
  unsigned __int128 carry_ = 0;
  Integer scratch_;
};

}  // namespace

std::optional<ScaledVector> solve_by_lifting(const IntegerSystem& system,
                                             const Deadline& deadline) {
  Residue prime = modular::prime_limit - (Residue{1} << 40U);
  for (int attempt = 0; attempt < 2; ++attempt) {
    prime = n_nextprime(prime, 1);
    auto factors = modular::Factors::of(residues_of(system, prime), prime, deadline);
    if (!factors) continue;
    Expansion expansion(system, std::move(*factors));
    // A failed guess costs about as much as a few digits of a small system, or none of a large.
    const std::size_t patience = std::clamp<std::size_t>(system.rows.size() / 16, 2, 16);
    for (std::size_t length = 2;; length += 2 + length / patience) {
      while (expansion.length() < length) {
        deadline.check();
        expansion.extend();
      }
      std::optional<ScaledVector> x = expansion.guess(deadline);
      if (x && satisfies(system, *x, deadline)) return x;
    }
  }
  return std::nullopt;
}

}  // namespace pomgeo
