// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/polytope/definitions.hpp>
#include <pomgeo/polytope/listing.hpp>

#include <algorithm>

#include "support/random.hpp"

namespace pomgeo::test {

inline Matrix sorted_points(const Polytope& polytope) {
  Matrix points = points_of(list_vertices(polytope));
  std::ranges::sort(points);
  return points;
}

/// f_beta of every policy that follows `fixed` where it has a row, and is deterministic elsewhere.
inline Matrix policy_images(const Pomdp& model, Policy fixed) {
  const auto open = std::ranges::find(fixed, Vector{});
  if (open == fixed.end()) {
    Vector point;
    for (const Vector& row : state_policy(model, fixed))
      point.insert(point.end(), row.begin(), row.end());
    return {point};
  }
  Matrix images;
  for (const std::size_t a : model.actions_on(open - fixed.begin())) {
    *open = dense({{a, 1}}, model.action_count());
    for (Vector& image : policy_images(model, fixed)) images.push_back(std::move(image));
  }
  return images;
}

/// A small, often degenerate polytope of each kind in turn.
struct Sample {
  explicit Sample(std::uint64_t seed, std::size_t most_states = 4)
      : kind(static_cast<PolytopeKind>(seed % 6)),
        random(seed),
        model(draw_model(most_states)),
        theta(random.policy(model)),
        polytope(Polytope::of(
            kind, model, kind >= PolytopeKind::g_theta ? std::optional(theta) : std::nullopt)) {}

  /// The vertices, from the definition alone.
  [[nodiscard]] Matrix expected_vertices() const {
    if (kind == PolytopeKind::j) return enumerate_vertices(j_system(model));
    if (kind == PolytopeKind::slice) {
      LinearSystem both = f_theta_system(model, theta);
      both.equations = j_system(model).equations;
      return enumerate_vertices(both);
    }
    if (kind == PolytopeKind::f_theta) return enumerate_vertices(f_theta_system(model, theta));
    if (kind == PolytopeKind::kirchhoff) return enumerate_vertices(allowed_circulations());
    Policy fixed(model.observation_count());
    if (kind == PolytopeKind::g_theta)
      for (const std::size_t s : model.ambiguous_observations()) fixed[s] = theta[s];
    return extreme_points(policy_images(model, fixed));
  }

  PolytopeKind kind;
  Random random;
  Pomdp model;
  Policy theta;
  Polytope polytope;

 private:
  Pomdp draw_model(std::size_t most_states) {
    const std::size_t states = random.between(1, most_states);
    const std::size_t observations = random.between(1, 4);
    const std::size_t actions = random.between(1, 3);
    const Rational discount = random.one_in(12) ? 0 : random.one_in(3) ? random.discount() : 1;
    PomdpData data = random.model(states, observations, actions, discount).data();
    const auto complete = [](const auto& rows) {
      return std::ranges::count(rows, SparseRow{}) == 0;
    };
    if (kind == PolytopeKind::g && std::ranges::all_of(data.transition, complete))
      for (SparseRow& row : data.sensor) row = sparse(random.distribution(observations));
    return Pomdp(std::move(data));
  }

  [[nodiscard]] LinearSystem allowed_circulations() const {
    const std::size_t n = model.state_count();
    LinearSystem system = kirchhoff_system(n);
    for (std::size_t i = 0; i < n * n; ++i) {
      const auto takes_edge = [&](const SparseRow& row) { return entry(row, i % n) != 0; };
      if (std::ranges::none_of(model.data().transition[i / n], takes_edge))
        system.equations.push_back({0, {{i, 1}}});
    }
    return system;
  }
};

}  // namespace pomgeo::test
