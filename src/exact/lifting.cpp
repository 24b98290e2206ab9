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

// The fraction that is x modulo `modulus`, if there is one whose terms are within these bounds.
std::optional<Rational> fraction_of(const Integer& x, const Integer& modulus,
                                    const Integer& numerator, const Integer& denominator) {
  flint::Fmpq fraction;
  if (fmpq_reconstruct_fmpz_2(fraction, flint::from(x), flint::from(modulus),
                              flint::from(numerator), flint::from(denominator)) == 0)
    return std::nullopt;
  return flint::to_rational(fraction);
}

std::optional<Integer> denominator_of(const Integer& x, const Integer& modulus,
                                      const Integer& bound) {
  const std::optional<Rational> fraction = fraction_of(x, modulus, bound, bound);
  if (!fraction) return std::nullopt;
  return fraction->get_den();
}

// No minor is greater. Hadamard's inequality bounds one by the product of the lengths of its rows,
// or of its columns, and in a regular integer matrix each length is at least 1.
Integer minor_bound(const std::vector<IntegerRow>& rows, const Deadline& deadline) {
  std::vector<Integer> column_squares(rows.size());
  Integer by_rows = 1;
  for (const auto& [columns, values] : rows) {
    deadline.check();
    Integer row_square;
    for (std::size_t t = 0; t < columns.size(); ++t) {
      const Integer square = values[t] * values[t];
      row_square += square;
      column_squares[columns[t]] += square;
    }
    by_rows *= row_square;
  }
  Integer by_columns = 1;
  for (const Integer& square : column_squares) {
    deadline.check();
    if (by_columns < by_rows) by_columns *= square;
  }
  return sqrt(std::min(by_rows, by_columns)) + 1;
}

Integer sum_of_magnitudes(const std::vector<Integer>& numbers) {
  Integer total;
  for (const Integer& x : numbers) total += abs(x);
  return total;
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

  [[nodiscard]] Residue prime() const { return factors_.prime(); }

  // The solution, unless it needs more than `most_length` digits.
  [[nodiscard]] std::optional<ScaledVector> solution(std::size_t most_length,
                                                     const Deadline& deadline) {
    // A failed guess costs about as much as a few digits of a small system, or none of a large.
    const std::size_t patience = std::clamp<std::size_t>(digits_.size() / 16, 2, 16);
    for (std::size_t wanted = 2;; wanted += 2 + wanted / patience) {
      while (length() < std::min(wanted, most_length)) {
        deadline.check();
        keep(next_digits());
      }
      std::optional<ScaledVector> x = guess(deadline);
      if (x && satisfies(system_, *x, deadline)) return x;
      if (wanted >= most_length) return std::nullopt;
    }
  }

  // The kept digits of one entry, as a number modulo `modulus()`.
  [[nodiscard]] Integer entry(std::size_t i) const { return value_of(digits_[i]); }
  [[nodiscard]] Integer modulus() const {
    Integer result;
    mpz_ui_pow_ui(result.get_mpz_t(), prime(), length());
    return result;
  }

  // One more digit of each entry.
  [[nodiscard]] std::vector<Residue> next_digits() {
    std::vector<Residue> x(residual_.size());
    for (std::size_t i = 0; i < x.size(); ++i)
      x[i] = mpz_fdiv_ui(residual_[i].get_mpz_t(), prime());
    factors_.solve(x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      subtract_row(i, x);
      mpz_divexact_ui(residual_[i].get_mpz_t(), residual_[i].get_mpz_t(), prime());
    }
    return x;
  }

 private:
  [[nodiscard]] std::size_t length() const { return probe_.size(); }

  void keep(const std::vector<Residue>& x) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      digits_[i].push_back(x[i]);
      carry_ += static_cast<unsigned __int128>(weights_[i]) * x[i];
    }
    probe_.push_back(static_cast<Residue>(carry_ % prime()));
    carry_ /= prime();
    if (length() > std::size_t{1} << squares_.size())
      squares_.emplace_back(squares_.back() * squares_.back());
  }

  // A random combination of the entries has nearly their common denominator, so one
  // reconstruction tells whether there are enough digits, and leaves little for the others.
  [[nodiscard]] std::optional<ScaledVector> guess(const Deadline& deadline) const {
    const Integer modulus = this->modulus();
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

std::optional<Expansion> expansion_of(const IntegerSystem& system, const Budget& budget) {
  Residue prime = modular::prime_limit - (Residue{1} << 40U);
  for (int attempt = 0; attempt < 2; ++attempt) {
    prime = n_nextprime(prime, 1);
    if (auto factors = modular::Factors::of(residues_of(system, prime), prime, budget))
      return Expansion(system, std::move(*factors));
  }
  return std::nullopt;
}

}  // namespace

std::optional<ScaledVector> solve_by_lifting(const IntegerSystem& system, const Budget& budget) {
  constexpr std::size_t decimals_per_digit = 18;
  std::optional<Expansion> expansion = expansion_of(system, budget);
  if (!expansion) return std::nullopt;
  std::optional<ScaledVector> x =
      expansion->solution(2 + budget.digits / decimals_per_digit / system.rows.size(), budget);
  if (!x) throw TooLarge();
  return x;
}

std::optional<Rational> lift_weighted(const IntegerSystem& system, const SparseRow& weights,
                                      const Budget& budget, const OnShare& on_share) {
  // Hadamard's bound knows nothing of a short solution, so two megabytes of x are tried first.
  constexpr std::size_t most_kept = 1U << 18U;
  std::optional<Expansion> expansion = expansion_of(system, budget);
  if (!expansion) return std::nullopt;
  if (const auto x = expansion->solution(4 + most_kept / system.rows.size(), budget))
    return dot(weights, *x);

  Vector values;
  for (const SparseEntry& weight : weights) values.push_back(weight.value);
  const ScaledVector whole = scaled(values);
  // By Cramer's rule the sum is whole · adj(A) right / det A, over the weights' denominator.
  const Integer most_denominator = minor_bound(system.rows, budget);
  const Integer most_numerator =
      1 + most_denominator * sum_of_magnitudes(whole.numerators) * sum_of_magnitudes(system.right);
  const Integer enough = 2 * most_numerator * most_denominator;
  Integer sum;
  for (std::size_t t = 0; t < weights.size(); ++t)
    sum += whole.numerators[t] * expansion->entry(weights[t].index);
  Integer modulus = expansion->modulus();
  for (; modulus <= enough; modulus *= expansion->prime()) {
    budget.check();
    if (on_share)
      on_share(static_cast<double>(mpz_size(modulus.get_mpz_t())) /
               static_cast<double>(mpz_size(enough.get_mpz_t())));
    const std::vector<Residue> digits = expansion->next_digits();
    Integer term;
    for (std::size_t t = 0; t < weights.size(); ++t)
      mpz_addmul_ui(term.get_mpz_t(), whole.numerators[t].get_mpz_t(), digits[weights[t].index]);
    sum += term * modulus;
  }
  mpz_mod(sum.get_mpz_t(), sum.get_mpz_t(), modulus.get_mpz_t());
  return Rational(fraction_of(sum, modulus, most_numerator, most_denominator).value() /
                  whole.denominator);
}

}  // namespace pomgeo
