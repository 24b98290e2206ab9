// SPDX-License-Identifier: GPL-3.0-or-later
#include "exact/flint.hpp"

namespace pomgeo::flint {

Integer to_integer(const fmpz* x) {
  Integer result;
  fmpz_get_mpz(result.get_mpz_t(), x);
  return result;
}

Rational to_rational(const fmpq* x) {
  Rational result;
  fmpq_get_mpq(result.get_mpq_t(), x);
  return result;
}

Matrix to_matrix(const fmpq_mat_struct* matrix) {
  Matrix result = zero_matrix(fmpq_mat_nrows(matrix), fmpq_mat_ncols(matrix));
  for (slong i = 0; i < fmpq_mat_nrows(matrix); ++i)
    for (slong j = 0; j < fmpq_mat_ncols(matrix); ++j)
      fmpq_get_mpq(result[i][j].get_mpq_t(), fmpq_mat_entry(matrix, i, j));
  return result;
}

std::vector<Integer> to_coefficients(const fmpz_poly_struct* polynomial) {
  std::vector<Integer> result(polynomial->length);
  for (slong i = 0; i < polynomial->length; ++i) result[i] = to_integer(polynomial->coeffs + i);
  return result;
}

Fmpz from(const Integer& x) {
  Fmpz result;
  fmpz_set_mpz(result, x.get_mpz_t());
  return result;
}

Fmpq from(const Rational& x) {
  Fmpq result;
  fmpq_set_mpq(result, x.get_mpq_t());
  return result;
}

FmpqMat from(const Matrix& matrix) {
  FmpqMat result(matrix.size(), matrix.empty() ? 0 : matrix.front().size());
  for (slong i = 0; i < fmpq_mat_nrows(result); ++i)
    for (slong j = 0; j < fmpq_mat_ncols(result); ++j)
      fmpq_set_mpq(fmpq_mat_entry(result, i, j), matrix[i][j].get_mpq_t());
  return result;
}

FmpzPoly from(const std::vector<Integer>& coefficients) {
  FmpzPoly result;
  for (std::size_t i = coefficients.size(); i-- > 0;)
    fmpz_poly_set_coeff_fmpz(result, static_cast<slong>(i), from(coefficients[i]));
  return result;
}

}  // namespace pomgeo::flint
