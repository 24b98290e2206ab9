// SPDX-License-Identifier: GPL-3.0-or-later
#include "claims/bivariate.hpp"

#include <pomgeo/exact/scaled_vector.hpp>

#include "exact/flint.hpp"

#include <flint/fmpq_mpoly.h>

#include <array>
#include <stdexcept>

namespace pomgeo::claims {

// Contexts of the same shape are interchangeable, so each polynomial owns one.
struct Bivariate::Data {
  Data() {
    fmpq_mpoly_ctx_init(context, 2, ORD_LEX);
    fmpq_mpoly_init(value, context);
  }
  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;
  ~Data() {
    fmpq_mpoly_clear(value, context);
    fmpq_mpoly_ctx_clear(context);
  }

  fmpq_mpoly_ctx_t context{};
  fmpq_mpoly_t value{};
};

Bivariate::Bivariate() : data_(std::make_shared<Data>()) {}

Bivariate::Bivariate(const Matrix& coefficients) : Bivariate() {
  for (std::size_t i = 0; i < coefficients.size(); ++i)
    for (std::size_t j = 0; j < coefficients[i].size(); ++j)
      fmpq_mpoly_set_coeff_fmpq_ui(data_->value, flint::from(coefficients[i][j]),
                                   std::array<ulong, 2>{i, j}.data(), data_->context);
}

Matrix Bivariate::coefficients() const {
  Matrix result = zero_matrix(fmpq_mpoly_degree_si(data_->value, 0, data_->context) + 1,
                              fmpq_mpoly_degree_si(data_->value, 1, data_->context) + 1);
  flint::Fmpq coefficient;
  for (slong term = 0; term < fmpq_mpoly_length(data_->value, data_->context); ++term) {
    std::array<ulong, 2> powers{};
    fmpq_mpoly_get_term_exp_ui(powers.data(), data_->value, term, data_->context);
    fmpq_mpoly_get_term_coeff_fmpq(coefficient, data_->value, term, data_->context);
    result[powers[0]][powers[1]] = flint::to_rational(coefficient);
  }
  return result;
}

Bivariate Bivariate::operator+(const Bivariate& other) const {
  Bivariate result;
  fmpq_mpoly_add(result.data_->value, data_->value, other.data_->value, data_->context);
  return result;
}

Bivariate Bivariate::operator*(const Bivariate& other) const {
  Bivariate result;
  fmpq_mpoly_mul(result.data_->value, data_->value, other.data_->value, data_->context);
  return result;
}

Bivariate Bivariate::operator*(const Rational& factor) const {
  return *this * Bivariate(Matrix{Vector{factor}});
}

IntegerPolynomial Bivariate::without_x(const Bivariate& other) const {
  Bivariate result;
  if (fmpq_mpoly_resultant(result.data_->value, data_->value, other.data_->value, 0,
                           data_->context) == 0)
    throw std::overflow_error("a resultant's degree is too large");
  return scaled(result.coefficients().at(0)).numerators;
}

}  // namespace pomgeo::claims
