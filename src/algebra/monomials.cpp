// SPDX-License-Identifier: GPL-3.0-or-later
#include "algebra/monomials.hpp"

#include <algorithm>
#include <numeric>

namespace pomgeo::algebra {
namespace {

// The terms that no other divides in these variables, in their old order.
Monomials minimal_terms(const Monomials& polynomial, const Rays& rays) {
  const Monomials image = substituted(polynomial, rays);
  const auto divides = [&](std::size_t i, std::size_t j) {
    return std::ranges::equal(image[i].exponents, image[j].exponents, std::less_equal{});
  };
  Indices kept;
  for (std::size_t j = 0; j < image.size(); ++j) {
    if (std::ranges::any_of(kept, [&](std::size_t i) { return divides(i, j); })) continue;
    std::erase_if(kept, [&](std::size_t i) { return divides(j, i); });
    kept.push_back(j);
  }
  Monomials minimal;
  for (const std::size_t i : kept) minimal.push_back(polynomial[i]);
  return minimal;
}

}  // namespace

long inner_product(const Exponents& left, const Exponents& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0L);
}

Monomials substituted(Monomials polynomial, const Rays& rays) {
  Exponents image;
  for (Monomial& term : polynomial) {
    image.clear();
    for (const Exponents& ray : rays) image.push_back(inner_product(ray, term.exponents));
    term.exponents.swap(image);
  }
  return polynomial;
}

Exponents common_monomial(const Monomials& polynomial) {
  Exponents least = polynomial.front().exponents;
  for (const Monomial& term : polynomial)
    for (std::size_t i = 0; i < least.size(); ++i) least[i] = std::min(least[i], term.exponents[i]);
  return least;
}

Monomials divided(Monomials polynomial, const Exponents& monomial) {
  for (Monomial& term : polynomial)
    for (std::size_t i = 0; i < monomial.size(); ++i) term.exponents[i] -= monomial[i];
  return polynomial;
}

Monomials initial_form(Monomials polynomial, const Exponents& weights) {
  const auto weight = [&](const Monomial& term) { return inner_product(term.exponents, weights); };
  const long least = weight(std::ranges::min(polynomial, {}, weight));
  std::erase_if(polynomial, [&](const Monomial& term) { return weight(term) > least; });
  return polynomial;
}

// Each y_j is at most 1 or at least 1, which gives 2^n charts. After that, x_i <= x_j or
// x_j <= x_i, and the smaller is the larger times a new variable in (0, 1]. Doing so where the
// exponents of two terms differ most, each way, soon makes one divide the other.
std::optional<std::vector<Rays>> monomial_charts(const std::vector<Monomials>& polynomials,
                                                 std::size_t variables, std::size_t most) {
  if (variables >= 32 || std::size_t{1} << variables > most) return std::nullopt;
  std::vector<Rays> done;
  const auto cover = [&](const auto& self, const Rays& rays,
                         std::vector<Monomials> minimal) -> bool {
    for (Monomials& terms : minimal) terms = minimal_terms(terms, rays);
    const auto unfinished =
        std::ranges::find_if(minimal, [](auto& terms) { return terms.size() > 1; });
    if (unfinished == minimal.end()) {
      done.push_back(rays);
      return done.size() <= most;
    }
    const Monomials pair = substituted({(*unfinished)[0], (*unfinished)[1]}, rays);
    const Exponents difference = divided({pair[0]}, pair[1].exponents)[0].exponents;
    const auto [low, high] = std::ranges::minmax_element(difference);
    const std::size_t i = low - difference.begin();
    const std::size_t j = high - difference.begin();
    Rays first = rays;
    Rays second = rays;
    for (std::size_t k = 0; k < variables; ++k)
      first[i][k] = second[j][k] = rays[i][k] + rays[j][k];
    // Far beyond any use, and far from an overflow.
    if (inner_product(first[i], first[i]) > 1'000'000) return false;
    return self(self, first, minimal) && self(self, second, minimal);
  };
  for (std::size_t signs = 0; signs < std::size_t{1} << variables; ++signs) {
    Rays rays(variables, Exponents(variables));
    for (std::size_t i = 0; i < variables; ++i) rays[i][i] = (signs >> i & 1U) == 0 ? 1 : -1;
    if (!cover(cover, rays, polynomials)) return std::nullopt;
  }
  return done;
}

}  // namespace pomgeo::algebra
