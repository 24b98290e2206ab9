// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/closed_form.hpp>
#include <pomgeo/exact/number_field.hpp>
#include <pomgeo/model/families.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "claims/bivariate.hpp"
#include "claims/optima.hpp"
#include "claims/support.hpp"

// In Proposition 23, observation j depends on the earlier ones only through x = e_j / d_j, which
// starts at 1 and ends as the reward. So one observation at a time extends the field by its first
// probability u = c_j d_j.
namespace pomgeo {
namespace {

template <class Number>
struct ChainStretch {
  std::vector<Number> probabilities;
  Number total;
  // e_(j+1) / d_j and (d_(j+1) - d_j) / d_j.
  Number reach;
  Number time;
};

template <class Number>
ChainStretch<Number> stretch_of(const Vector& t, const Number& u, const Number& x) {
  const Number first = x * u * t.front();
  ChainStretch<Number> stretch{{u}, u, first, first};
  for (std::size_t k = 1; k < t.size(); ++k) {
    const Number next = stretch.probabilities.back() + u * stretch.reach;
    stretch.probabilities.push_back(next);
    stretch.total = stretch.total + next;
    stretch.reach = stretch.reach * next * t[k];
    stretch.time = stretch.time + stretch.reach;
  }
  return stretch;
}

// The one candidate that is u + shift x. The total rises with u >= 0 and with x >= 0.
Real matching_root(std::vector<Real> candidates, const Vector& t, Real x, long shift) {
  for (long bits = 16; candidates.size() > 1; bits *= 2) {
    x = x.narrowed(power(2, -bits));
    for (Real& candidate : candidates) candidate = candidate.narrowed(power(2, -bits));
    std::erase_if(candidates, [&](const Real& y) {
      const Rational least = std::max<Rational>(0, y.lower() - shift * x.upper());
      const Rational most = y.upper() - shift * x.lower();
      return most <= 0 || stretch_of(t, most, x.upper()).total < 1 ||
             stretch_of(t, least, std::max<Rational>(0, x.lower())).total > 1;
    });
  }
  return candidates.at(0);
}

// The root that two polynomials in x share when y is given, if they share only one.
std::optional<FieldElement> only_common_root(const Matrix& first, const Matrix& second,
                                             const FieldElement& y, const Deadline& deadline) {
  const auto trim = [](std::vector<FieldElement>& f) {
    while (!f.empty() && f.back().is_zero()) f.pop_back();
  };
  std::vector<FieldElement> f;
  std::vector<FieldElement> g;
  for (const Vector& row : first) f.push_back(y.polynomial(row));
  for (const Vector& row : second) g.push_back(y.polynomial(row));
  // They do share a root, so Euclid's algorithm can stop at the first linear remainder.
  for (trim(g); f.size() > 2 && !g.empty(); f.swap(g)) {
    for (; g.size() > 2 && f.size() >= g.size(); trim(f)) {
      deadline.check();
      const FieldElement factor = f.back() / g.back();
      const std::size_t offset = f.size() - g.size();
      for (std::size_t i = 0; i < g.size(); ++i) f[offset + i] = f[offset + i] - factor * g[i];
    }
  }
  if (f.size() != 2) return std::nullopt;
  return f[0] * Rational(-1) / f[1];
}

// All but finitely many shifts make y = u + shift x generate both u and x.
ChainStretch<FieldElement> solved_stretch(const Vector& t, const Real& x,
                                          const Deadline& deadline) {
  using claims::Bivariate;
  Matrix minimal;
  for (const Integer& coefficient : x.polynomial()) minimal.push_back({coefficient});
  for (long shift = 0;; ++shift) {
    const Bivariate u(Matrix{{0, 1}, {-shift, 0}});
    const Bivariate equation =
        stretch_of(t, u, Bivariate(Matrix{{0}, {1}})).total + Bivariate(Matrix{Vector{-1}});
    const FieldElement y = FieldElement::generator(
        matching_root(real_roots(equation.without_x(Bivariate(minimal))), t, x, shift));
    if (const auto root = only_common_root(minimal, equation.coefficients(), y, deadline))
      return stretch_of(t, y - *root * Rational(shift), *root);
  }
}

Matrix chances_of(const Pomdp& model) {
  const std::size_t actions = model.action_count();
  if (model.state_count() == model.observation_count() * actions + 1) {
    Matrix t(model.observation_count());
    for (std::size_t w = 0; w + 1 < model.state_count(); ++w)
      t[w / actions].push_back(entry(model.transition(w, w % actions), w + 1));
    const PomdpData chain = reset_chain(t).data();
    const PomdpData& given = model.data();
    if (chain.transition == given.transition && chain.sensor == given.sensor &&
        chain.reward == given.reward && !model.is_discounted() && chain.sense == given.sense)
      return t;
  }
  throw InputError("the model is no reset chain under the average reward");
}

bool same_numbers(const RealPolicy& left, const RealPolicy& right) {
  return std::ranges::equal(left, right, [](const auto& first, const auto& second) {
    return std::ranges::equal(
        first, second, [](const Real& x, const Real& y) { return compare(x, y).value_or(0) == 0; });
  });
}

}  // namespace

ClosedForm closed_form(const Pomdp& model, const Deadline& deadline) {
  const Matrix t = chances_of(model);
  if (model.stochasticity_bound() > most_closed_form_doublings)
    throw InputError(fmt::format("this optimum has degree 2^{}, and the limit is 2^{}",
                                 model.stochasticity_bound(), most_closed_form_doublings));
  ClosedForm form{{}, Real(1)};
  for (const Vector& chances : t) {
    const ChainStretch<FieldElement> stretch = solved_stretch(chances, form.reward, deadline);
    std::vector<FieldElement> numbers = stretch.probabilities;
    numbers.push_back(stretch.reach / (stretch.time + stretch.time.constant(1)));
    std::vector<Real>& row = form.policy.emplace_back();
    for (const FieldElement& number : numbers) {
      deadline.check();
      row.push_back(number.to_real());
    }
    form.reward = row.back();
    row.pop_back();
  }
  return form;
}

Finding judge_closed_form(const Pomdp& model, const ClosedForm& form, const ClaimOptions& options) {
  const Solution found = claims::whole_optimum(model, options);
  const std::optional<int> order = compare(form.reward, found.value);
  Record evidence{{"solver_value", found.value}};
  if (found.status == SolveStatus::optimal && order)
    return claims::decided(*order == 0 && same_numbers(form.policy, found.policy),
                           "The general solver proves the same optimum.",
                           "The general solver proves another optimum.", std::move(evidence));
  evidence.add("solver_bound", found.bound);
  if (order.value_or(0) < 0 || compare(form.reward, Real(found.bound)).value_or(0) > 0)
    return {Verdict::fails, "The closed form lies outside the solver's enclosure.", evidence};
  return {Verdict::undecided,
          "The general solver did not finish; the closed form lies within its enclosure.",
          evidence};
}

}  // namespace pomgeo
