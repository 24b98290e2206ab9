// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/lattice.hpp"

#include "exact/arb.hpp"

#include <flint/fmpz_lll.h>

namespace pomgeo::algebra {
namespace {

// From 200 to 2,000 the reset chains take the same time.
constexpr slong bits_a_reduction = 600;

// Small integers c with c . numbers about zero, from the first `bits` bits of the numbers.
// Nothing unless the relation also holds to half as many bits again. The bits are fed in by
// degrees, so that each reduction is short.
std::optional<IntegerPolynomial> integer_relation(const std::vector<flint::Arb>& numbers,
                                                  slong bits, const Deadline& deadline) {
  const auto n = static_cast<slong>(numbers.size());
  flint::FmpzMat lattice(n, n + 1);
  fmpz_mat_one(lattice);
  fmpz_lll_t settings;
  fmpz_lll_context_init(settings, 0.75, 0.51, Z_BASIS, APPROX);
  flint::Arb scaled;
  flint::Fmpz whole;
  for (slong fed = 0; fed < bits;) {
    deadline.check();
    fed = std::min(bits, fed + bits_a_reduction);
    for (slong i = 0; i < n; ++i) fmpz_zero(fmpz_mat_entry(lattice, i, n));
    for (slong k = 0; k < n; ++k) {
      arb_mul_2exp_si(scaled, numbers[k], fed);
      arf_get_fmpz(whole, arb_midref(scaled), ARF_RND_NEAR);
      for (slong i = 0; i < n; ++i)
        fmpz_addmul(fmpz_mat_entry(lattice, i, n), fmpz_mat_entry(lattice, i, k), whole);
    }
    fmpz_lll(lattice, nullptr, settings);
  }
  IntegerPolynomial relation;
  flint::Arb total;
  for (slong i = 0; i < n; ++i) {
    relation.push_back(flint::to_integer(fmpz_mat_entry(lattice, 0, i)));
    arb_addmul_fmpz(total, numbers[i], fmpz_mat_entry(lattice, 0, i), 2 * bits);
  }
  if (arf_cmpabs_2exp_si(arb_midref(total), -bits - 32) > 0) return std::nullopt;
  return relation;
}

std::vector<flint::Arb> powers_of(const Rational& x, std::size_t count, slong bits) {
  const flint::Arb base = flint::ball(x, x, 2 * bits);
  std::vector<flint::Arb> powers(count);
  for (std::size_t k = 0; k < count; ++k) arb_pow_ui(powers[k], base, k, 2 * bits);
  return powers;
}

}  // namespace

std::optional<Real> guess_number(const Rational& x, long bits, const Deadline& deadline) {
  const Rational radius = power(2, -bits);
  for (slong degree = 2; degree * degree <= bits; degree *= 2) {
    const auto relation = integer_relation(powers_of(x, degree + 1, bits), bits, deadline);
    if (!relation) continue;
    for (const Real& root : real_roots(*relation))
      if (Real near = root.narrowed(radius); abs(near.lower() - x) < 2 * radius) return near;
  }
  return std::nullopt;
}

// Times the derivative of the minimal polynomial at alpha, a number of the field usually has
// coefficients as short as those of that polynomial.
std::optional<std::vector<FieldElement>> guess_in_field(const Vector& numbers,
                                                        const Real& generator, long bits,
                                                        const Deadline& deadline) {
  const FieldElement alpha = FieldElement::generator(generator);
  const IntegerPolynomial& minimal = generator.polynomial();
  Vector derivative;
  for (std::size_t k = 1; k < minimal.size(); ++k) derivative.emplace_back(minimal[k] * k);
  const FieldElement slope = alpha.polynomial(derivative);
  const Rational scale = slope.enclosure(2 * bits).lower();
  auto related = powers_of(alpha.enclosure(2 * bits).lower(), minimal.size(), bits);
  std::vector<FieldElement> elements;
  for (const Rational& x : numbers) {
    related.back() = flint::ball(x * scale, x * scale, 2 * bits);
    const auto relation = integer_relation(related, bits, deadline);
    if (!relation || relation->back() == 0) return std::nullopt;
    elements.push_back(alpha.polynomial({relation->begin(), relation->end() - 1}) /
                       (slope * Rational(-relation->back())));
  }
  return elements;
}

}  // namespace pomgeo::algebra
