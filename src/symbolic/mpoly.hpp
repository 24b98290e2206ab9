// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// FLINT's multivariate integer polynomials, as values.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/symbolic/polynomial.hpp>

#include "exact/flint.hpp"

#include <flint/fmpz_mpoly.h>

namespace pomgeo::symbolic {

/// The variables of a computation, with its limits. It must outlive its polynomials.
class Ring {
 public:
  Ring(std::size_t variables, const Deadline& deadline);
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() { fmpz_mpoly_ctx_clear(&context_); }

  operator const fmpz_mpoly_ctx_struct*() const { return &context_; }
  [[nodiscard]] std::size_t variables() const { return context_.minfo->nvars; }

  /// @throws Stopped at the deadline, or if this many terms at once are too many.
  void check(std::size_t terms_held, std::size_t term_products = 0) const;

 private:
  fmpz_mpoly_ctx_struct context_{};
  Deadline deadline_;
};

class Mpoly {
 public:
  explicit Mpoly(const Ring& ring, const Integer& constant = 0);
  [[nodiscard]] static Mpoly variable(const Ring& ring, std::size_t index);
  Mpoly(const Mpoly& other);
  Mpoly(Mpoly&& other) noexcept;
  Mpoly& operator=(Mpoly other) noexcept;
  ~Mpoly() { fmpz_mpoly_clear(&terms_, *ring_); }

  [[nodiscard]] const Ring& ring() const { return *ring_; }
  [[nodiscard]] fmpz_mpoly_struct* raw() { return &terms_; }
  /// The number of terms.
  [[nodiscard]] std::size_t size() const { return terms_.length; }
  [[nodiscard]] bool is_zero() const { return terms_.length == 0; }
  [[nodiscard]] bool is_constant() const { return fmpz_mpoly_is_fmpz(&terms_, *ring_) != 0; }
  bool operator==(const Mpoly& other) const;

  Mpoly& operator+=(const Mpoly& other);
  Mpoly& operator-=(const Mpoly& other);
  Mpoly& operator*=(const Integer& factor);
  [[nodiscard]] Mpoly operator*(const Mpoly& other) const;
  /// The division must be exact.
  [[nodiscard]] Mpoly operator/(const Mpoly& divisor) const;
  [[nodiscard]] Mpoly gcd_with(const Mpoly& other) const;

  /// Divides out the greatest common divisor of the coefficients, and returns it. It has the sign
  /// that leaves the term of lowest degree positive.
  Integer remove_content();
  /// The irreducible factors with their multiplicities, up to a constant.
  [[nodiscard]] std::vector<std::pair<Mpoly, long>> factors() const;

  /// By increasing degree.
  [[nodiscard]] Polynomial plain() const;

 private:
  const Ring* ring_;
  fmpz_mpoly_struct terms_{};
};

using Mpolys = std::vector<Mpoly>;

[[nodiscard]] std::size_t total_size(const Mpolys& polynomials);

}  // namespace pomgeo::symbolic
