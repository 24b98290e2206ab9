// SPDX-License-Identifier: GPL-3.0-or-later
#include "checker/cube.hpp"

#include <algorithm>

namespace pomgeo::checker {
namespace {

// C(n, k) t^k (1 - t)^(n - k).
Rational bernstein(std::size_t n, std::size_t k, const Rational& t) {
  if (k > n) return 0;
  Rational value = power(1 - t, static_cast<long>(n - k));
  for (std::size_t i = 0; i < k; ++i) value *= t * (n - i) / (i + 1);
  return value;
}

// The recursion of Faddeev and LeVerrier on L = I - P gives the weight D of the spanning forests
// with k edges, and their matrix F. For the largest k with D > 0, F / D is the Cesàro limit of P.
Rational weighted_excess(const Claim& claim, const Policy& policy,
                         const std::vector<bool>& reached) {
  const Pomdp& model = claim.model;
  const std::size_t n = model.state_count();
  const Matrix by_state = state_policy(model, policy);
  Matrix forests = zero_matrix(n, n);
  for (std::size_t w = 0; w < n; ++w) forests[w][w] = 1;
  for (std::size_t k = 1;; ++k) {
    Matrix next = zero_matrix(n, n);
    Rational weight;
    for (std::size_t w = 0; w < n; ++w) {
      if (!reached[w]) continue;
      for (const auto& [a, share] : sparse(by_state[w]))
        for (const auto& [to, p] : model.transition(w, a))
          for (std::size_t j = 0; j < n; ++j)
            next[w][j] += share * p * (forests[to][j] - forests[w][j]);
      weight -= next[w][w] / k;
    }
    if (weight == 0) break;
    for (std::size_t w = 0; w < n; ++w) next[w][w] += weight;
    forests = std::move(next);
  }
  Vector excess;
  for (std::size_t w = 0; w < n; ++w)
    excess.emplace_back(dot(by_state[w], claim.reward[w]) - claim.bound);
  Rational total;
  for (std::size_t w = 0; w < n; ++w) total += model.start()[w] * dot(forests[w], excess);
  return total;
}

}  // namespace

Cube::Cube(const Claim& claim, const Face& face, const std::vector<bool>& reached) {
  constexpr std::size_t most_coefficients = 1'000'000;
  std::size_t count = 1;
  Indices last_actions;
  for (std::size_t s = 0; s < face.actions.size(); ++s) {
    const std::size_t degree = count_behind(claim.model, reached, s);
    last_actions.push_back(face.actions[s].back());
    for (std::size_t i = 0; degree > 0 && i + 1 < face.actions[s].size(); ++i) {
      axes_.push_back({s, face.actions[s][i], degree, count});
      count *= degree + 1;
      require(count <= most_coefficients, "an open face is too large");
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    Policy policy = deterministic_policy(claim.model, last_actions);
    for (const Axis& axis : axes_) {
      Vector& row = policy[axis.observation];
      row[axis.action] = row[last_actions[axis.observation]] * axis.node(axis.place(index));
      row[last_actions[axis.observation]] -= row[axis.action];
    }
    coefficients_.push_back(weighted_excess(claim, policy, reached));
  }
  // From values at the nodes to coefficients.
  for (const Axis& axis : axes_) {
    Matrix basis = zero_matrix(axis.degree + 1, axis.degree + 1);
    Matrix identity = basis;
    for (std::size_t i = 0; i <= axis.degree; ++i) {
      identity[i][i] = 1;
      for (std::size_t k = 0; k <= axis.degree; ++k)
        basis[i][k] = bernstein(axis.degree, k, axis.node(i));
    }
    const Matrix inverse = solve_linear(basis, identity).value();
    const Matrix columns = transposed(inverse);
    for (std::size_t i = 0; i <= axis.degree; ++i)
      for (std::size_t k = 0; k <= axis.degree; ++k)
        require(dot(basis[i], columns[k]) == identity[i][k], "Bernstein's basis was not inverted");
    transform(axis, inverse);
  }
}

void Cube::transform(const Axis& axis, const Matrix& matrix) {
  Vector result(coefficients_.size());
  for (std::size_t index = 0; index < result.size(); ++index) {
    const std::size_t first = index - axis.place(index) * axis.stride;
    for (std::size_t k = 0; k <= axis.degree; ++k)
      result[index] += matrix[axis.place(index)][k] * coefficients_[first + k * axis.stride];
  }
  coefficients_ = std::move(result);
}

// De Casteljau's subdivision. The matrix of the upper half is that of the lower one, reversed.
Cube Cube::halve(Step& step) {
  const std::size_t s = step.index(SIZE_MAX);
  const std::size_t a = step.index(SIZE_MAX);
  const auto axis = std::ranges::find_if(
      axes_, [&](const Axis& x) { return x.observation == s && x.action == a; });
  require(axis != axes_.end(), "the open face has no such axis");
  const std::size_t n = axis->degree;
  Matrix lower = zero_matrix(n + 1, n + 1);
  Matrix upper = lower;
  for (std::size_t i = 0; i <= n; ++i)
    for (std::size_t k = 0; k <= n; ++k)
      upper[n - i][n - k] = lower[i][k] = bernstein(i, k, Rational(1, 2));
  Cube above = *this;
  above.transform(*axis, upper);
  transform(*axis, lower);
  return above;
}

void Cube::close() const {
  require(std::ranges::max(coefficients_) <= 0, "a Bernstein coefficient is above the bound");
}

}  // namespace pomgeo::checker
