// SPDX-License-Identifier: GPL-3.0-or-later
// Each family is a rational map of t = exp(θ), with integer coefficients. So the rank of its
// Jacobian at any point modulo a prime is at most its generic rank, which is its dimension.
#include <pomgeo/base/generator.hpp>
#include <pomgeo/learn/family.hpp>

#include <algorithm>
#include <bit>

#include "exact/flint.hpp"
#include "learn/coding.hpp"

#include <flint/nmod_mat.h>
#include <flint/nmod_vec.h>

namespace pomgeo {
namespace {

using Residues = std::vector<mp_limb_t>;

class JacobianRank {
 public:
  JacobianRank(const PolicyFamily& family, std::uint64_t seed) : family_(family), random_(seed) {
    nmod_init(&field_, prime);
  }

  std::size_t operator()() {
    if (family_.kind == FamilyKind::boltzmann) return rank_of(boltzmann_rows());
    // The Jacobian is the covariance of the statistics with the events f(s) = a: the Schur
    // complement of the total weight in their matrix of joint moments.
    const bool cyclic = family_.kind == FamilyKind::cyclic_mixture;
    return std::max<std::size_t>(rank_of(cyclic ? cyclic_moments() : interaction_moments()), 1) - 1;
  }

 private:
  static constexpr mp_limb_t prime = (mp_limb_t{1} << 61U) - 1;

  mp_limb_t unit() { return random_.between(1, prime - 1); }

  static std::size_t rank_of(const std::vector<Residues>& rows) {
    nmod_mat_t matrix;
    nmod_mat_init(matrix, std::ssize(rows), rows.empty() ? 0 : std::ssize(rows[0]), prime);
    for (slong i = 0; i < matrix->r; ++i)
      for (slong j = 0; j < matrix->c; ++j) nmod_mat_entry(matrix, i, j) = rows[i][j];
    const slong result = nmod_mat_rank(matrix);
    nmod_mat_clear(matrix);
    return static_cast<std::size_t>(result);
  }

  /// Products of bits span the same functions as products of signs.
  std::vector<Residues> interaction_moments() {
    const std::size_t count = coding::function_count(family_).get_ui();
    Indices masks = coding::interactions(coding::bits_for(count), family_.size);
    masks.push_back(0);
    Residues weights(std::bit_ceil(count), 1);
    for (const std::size_t mask : masks) weights[mask] = unit();
    coding::butterflies(weights, [this](mp_limb_t without, mp_limb_t& with) {
      with = nmod_mul(with, without, field_);
    });
    std::vector<Residues> rows;
    Residues part(weights.size());
    std::size_t run = count;
    for (const Indices& actions : family_.face) {
      run /= actions.size();
      for (std::size_t choice = 0; choice < actions.size(); ++choice) {
        std::ranges::fill(part, 0);
        for (std::size_t start = choice * run; start < count; start += run * actions.size())
          std::copy_n(&weights[start], run, &part[start]);
        coding::butterflies(part, [field = field_](mp_limb_t& without, mp_limb_t with) {
          without = _nmod_add(without, with, field);
        });
        Residues& row = rows.emplace_back();
        for (const std::size_t mask : masks) row.push_back(part[mask]);
      }
    }
    return rows;
  }

  /// The weight is a product of t_j^C(x, j), which a table of repeated quotients steps through.
  std::vector<Residues> cyclic_moments() {
    // Moments beyond the face's dimension are left out, which can only lower the rank.
    const std::size_t degree = std::min(family_.size, stochasticity(family_.face));
    Residues quotients(degree + 1);
    for (mp_limb_t& quotient : quotients) quotient = unit();
    std::vector<Residues> rows(coding::pair_indices(family_).size(), Residues(degree + 1));
    Residues moments(degree + 1);
    Indices choice(family_.face.size());
    for (std::size_t x = 0; x == 0 || next_choice(choice, family_.face); ++x) {
      moments[0] = quotients[0];
      for (std::size_t j = 0; j < degree; ++j) {
        moments[j + 1] = nmod_mul(moments[j], x, field_);
        quotients[j] = nmod_mul(quotients[j], quotients[j + 1], field_);
      }
      for (std::size_t s = 0, first = 0; s < choice.size(); first += family_.face[s++].size()) {
        Residues& row = rows[first + choice[s]];
        _nmod_vec_add(row.data(), row.data(), moments.data(), std::ssize(row), field_);
      }
    }
    return rows;
  }

  /// The gradient of the log of one pair's unnormalised probability.
  [[nodiscard]] Residues boltzmann_gradient(const std::vector<Residues>& hidden, std::size_t s,
                                            std::size_t a) const {
    const std::size_t outputs = coding::bits_for(family_.action_count);
    const std::size_t visible = (s << outputs | a) << 1U | 1U;
    Residues gradient;
    for (std::size_t i = 0; i < outputs; ++i) gradient.push_back(a >> i & 1U);
    for (const Residues& weights : hidden) {
      mp_limb_t odds = 1;
      for (std::size_t i = 0; i < weights.size(); ++i)
        if ((visible >> i & 1U) != 0) odds = nmod_mul(odds, weights[i], field_);
      const mp_limb_t active = nmod_div(odds, nmod_add(odds, 1, field_), field_);
      for (std::size_t i = 0; i < weights.size(); ++i)
        gradient.push_back((visible >> i & 1U) * active);
    }
    return gradient;
  }

  std::vector<Residues> boltzmann_rows() {
    const std::size_t width =
        coding::bits_for(family_.face.size()) + coding::bits_for(family_.action_count) + 1;
    std::vector<Residues> hidden(family_.size, Residues(width));
    for (Residues& weights : hidden) std::ranges::generate(weights, [this] { return unit(); });
    std::vector<Residues> rows;
    for (std::size_t s = 0; s < family_.face.size(); ++s) {
      const Residues first = boltzmann_gradient(hidden, s, family_.face[s].front());
      for (const std::size_t a : family_.face[s]) {
        Residues& row = rows.emplace_back(boltzmann_gradient(hidden, s, a));
        _nmod_vec_sub(row.data(), row.data(), first.data(), std::ssize(row), field_);
      }
    }
    return rows;
  }

  const PolicyFamily& family_;
  Generator random_;
  nmod_t field_{};
};

}  // namespace

FamilyDimension dimension_of(const PolicyFamily& family, std::uint64_t seed) {
  const std::size_t most =
      std::min<Integer>(parameter_count(family), stochasticity(family.face)).get_ui();
  // By Rolle's theorem, a polynomial that is constant on each observation's run of indices has a
  // critical point for each dimension of the face. So a cyclic family wastes no parameter.
  if (family.kind == FamilyKind::cyclic || most == 0) return {most, most};
  if (!coding::is_computable(family)) return {0, most};
  if (family.kind != FamilyKind::interaction) return {JacobianRank(family, seed)(), most};
  const std::size_t exact = rank(coding::contrasts(family, family.face));
  return {exact, exact};
}

}  // namespace pomgeo
