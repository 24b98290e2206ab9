// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/polytope/definitions.hpp>

namespace pomgeo {
namespace {

LinearSystem distributions(std::size_t coordinates) {
  LinearSystem system{coordinates};
  system.equations.push_back({-1, sparse(Vector(coordinates, 1))});
  for (std::size_t i = 0; i < coordinates; ++i) system.inequalities.push_back({0, {{i, 1}}});
  return system;
}

LinearSystem joint_distributions(const Pomdp& model) {
  const std::size_t actions = model.action_count();
  LinearSystem system = distributions(model.state_count() * actions);
  for (std::size_t i = 0; i < system.coordinates; ++i)
    if (!model.available(i / actions, i % actions)) system.equations.push_back({0, {{i, 1}}});
  return system;
}

}  // namespace

LinearSystem kirchhoff_system(std::size_t states) {
  LinearSystem system = distributions(states * states);
  for (std::size_t w = 0; w < states; ++w) {
    SparseRow balance;
    for (std::size_t v = 0; v < states; ++v) {
      balance.push_back({w * states + v, 1});
      balance.push_back({v * states + w, -1});
    }
    system.equations.push_back({0, merged(std::move(balance))});
  }
  return system;
}

LinearSystem j_system(const Pomdp& model) {
  LinearSystem system = joint_distributions(model);
  const std::size_t actions = model.action_count();
  std::vector<SparseRow> balance(model.state_count());
  for (std::size_t i = 0; i < system.coordinates; ++i) {
    balance[i / actions].push_back({i, 1});
    for (const auto& [next, probability] : model.transition(i / actions, i % actions))
      balance[next].push_back({i, -model.discount() * probability});
  }
  for (std::size_t w = 0; w < balance.size(); ++w)
    system.equations.push_back({(model.discount() - 1) * model.start()[w], merged(balance[w])});
  return system;
}

// p(a|w) is at least the part that theta contributes; the other observations add anything.
LinearSystem f_theta_system(const Pomdp& model, const Policy& theta) {
  LinearSystem system = joint_distributions(model);
  const std::size_t actions = model.action_count();
  Policy on_ambiguous = zero_matrix(model.observation_count(), actions);
  for (const std::size_t s : model.ambiguous_observations()) on_ambiguous[s] = theta.at(s);
  const Matrix least = state_policy(model, on_ambiguous);
  for (std::size_t w = 0; w < least.size(); ++w) {
    for (std::size_t a = 0; a < actions; ++a) {
      if (least[w][a] == 0) continue;
      SparseRow excess{{w * actions + a, 1}};
      for (std::size_t b = 0; b < actions; ++b) excess.push_back({w * actions + b, -least[w][a]});
      system.inequalities.push_back({0, merged(std::move(excess))});
    }
  }
  return system;
}

}  // namespace pomgeo
