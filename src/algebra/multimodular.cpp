// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/multimodular.hpp"

#include <flint/ulong_extras.h>

namespace pomgeo::flint {
namespace {

// The coefficients share most of their denominator, so each one after the first is found quickly.
std::optional<FmpqPoly> fractions_of(const FmpzPoly& residues, const Fmpz& modulus) {
  constexpr slong confirming_bits = 40;
  FmpzPoly numerators;
  Fmpz denominator;
  fmpz_one(denominator);
  Fmpz residue;
  Fmpq fraction;
  for (slong i = 0; i < residues->length; ++i) {
    fmpz_mul(residue, residues->coeffs + i, denominator);
    fmpz_mod(residue, residue, modulus);
    if (fmpq_reconstruct_fmpz(fraction, residue, modulus) == 0) return std::nullopt;
    if (fmpz_bits(&fraction->num) + fmpz_bits(&fraction->den) + confirming_bits >
        fmpz_bits(modulus))
      return std::nullopt;
    fmpz_mul(denominator, denominator, &fraction->den);
    fmpz_poly_scalar_mul_fmpz(numerators, numerators, &fraction->den);
    fmpz_poly_set_coeff_fmpz(numerators, i, &fraction->num);
  }
  FmpqPoly result;
  fmpq_poly_set_fmpz_poly(result, numerators);
  fmpq_poly_scalar_div_fmpz(result, result, denominator);
  return result;
}

}  // namespace

bool ModularPolynomial::reduce(const fmpq_poly_struct* polynomial) {
  if (fmpz_fdiv_ui(polynomial->den, object_.mod.n) == 0) return false;
  fmpq_poly_get_nmod_poly(&object_, polynomial);
  return true;
}

bool ModularPolynomial::invert(ModularPolynomial& x, ModularPolynomial& modulus) {
  ModularPolynomial common(object_.mod.n);
  ModularPolynomial unused(object_.mod.n);
  nmod_poly_xgcd(common, &object_, unused, x, modulus);
  return common->length == 1;
}

FmpqPoly guess_from_images(const std::function<bool(ModularPolynomial&)>& image,
                           const std::function<bool(const FmpqPoly&)>& is_right) {
  FmpzPoly residues;
  Fmpz modulus;
  slong length = -1;
  std::size_t count = 0;
  std::size_t next_guess = 0;
  for (ulong prime = ulong{1} << 62U;;) {
    prime = n_nextprime(prime, 1);
    ModularPolynomial reduced(prime);
    if (!image(reduced) || reduced->length < length) continue;
    if (reduced->length > length) {
      length = reduced->length;
      fmpz_poly_set_nmod_poly_unsigned(residues, reduced);
      fmpz_one(modulus);
      count = next_guess = 0;
    } else {
      fmpz_poly_CRT_ui(residues, residues, modulus, reduced, 0);
    }
    fmpz_mul_ui(modulus, modulus, prime);
    if (++count < next_guess) continue;
    next_guess = count + count / 4 + 1;
    auto guess = fractions_of(residues, modulus);
    if (guess && is_right(*guess)) return std::move(*guess);
  }
}

}  // namespace pomgeo::flint
