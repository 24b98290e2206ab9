// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/rational.hpp>

namespace pomgeo {

/// A sum kept over the least common denominator. Terms usually share one, and then adding them
/// takes no gcd.
class RunningSum {
 public:
  void add(const Rational& term) {
    if (mpz_divisible_p(total_.get_den_mpz_t(), term.get_den_mpz_t()) == 0) {
      scale_ = gcd(total_.get_den(), term.get_den());
      mpz_divexact(scale_.get_mpz_t(), term.get_den_mpz_t(), scale_.get_mpz_t());
      total_.get_num() *= scale_;
      total_.get_den() *= scale_;
    }
    mpz_divexact(scale_.get_mpz_t(), total_.get_den_mpz_t(), term.get_den_mpz_t());
    mpz_addmul(total_.get_num_mpz_t(), term.get_num_mpz_t(), scale_.get_mpz_t());
  }

  [[nodiscard]] Rational total() && {
    total_.canonicalize();
    return std::move(total_);
  }

 private:
  Rational total_;
  Integer scale_;
};

}  // namespace pomgeo
