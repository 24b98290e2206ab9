// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/classes.hpp>
#include <pomgeo/claims/representability.hpp>
#include <pomgeo/exact/linear_program.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "claims/support.hpp"

namespace pomgeo {
namespace {

// The exact simplex method cannot be interrupted, so its programs are kept small.
constexpr std::size_t most_program_variables = 240;

Finding too_many_variables() {
  return claims::too_large(
      fmt::format("its linear programs take up to {} variables", most_program_variables));
}

// The entries (s, a) of a policy on some observations, as the variables of a linear program.
using Entries = std::vector<std::pair<std::size_t, std::size_t>>;

Entries entries_on(const Pomdp& model, const Indices& observations) {
  Entries entries;
  for (const std::size_t s : observations)
    for (const std::size_t a : model.actions_on(s)) entries.emplace_back(s, a);
  return entries;
}

// The rows on `observations` that raise the image from `given` to `wanted` in their states.
LinearProgram preimages(const Pomdp& model, const Indices& observations, const Matrix& given,
                        const Matrix& wanted) {
  const Entries entries = entries_on(model, observations);
  Matrix rows;
  std::set<std::size_t> states;
  for (const std::size_t observation : observations) {
    Vector& row = rows.emplace_back();
    for (const auto& [s, a] : entries) row.emplace_back(s == observation ? 1 : 0);
    row.emplace_back(1);
    for (const SparseEntry& state : model.states_behind(observation)) states.insert(state.index);
  }
  for (const std::size_t w : states) {
    for (const std::size_t action : model.actions_in(w)) {
      Vector& row = rows.emplace_back();
      for (const auto& [s, a] : entries) row.push_back(a == action ? entry(model.sensor(w), s) : 0);
      row.emplace_back(wanted[w][action] - given[w][action]);
    }
  }
  LinearProgram program{Vector(entries.size()), {}};
  for (Vector& row : echelon(rows).rows) {
    const Rational bound = row.back();
    row.pop_back();
    program.constraints.push_back({std::move(row), Relation::equal, bound});
  }
  return program;
}

// Splits observations into the smallest groups that share no state.
std::vector<Indices> linked_groups(const Pomdp& model, const Indices& observations) {
  Graph links(observations.size());
  std::vector<std::optional<std::size_t>> last_seen(model.state_count());
  for (std::size_t i = 0; i < observations.size(); ++i) {
    for (const SparseEntry& state : model.states_behind(observations[i])) {
      if (const auto other = std::exchange(last_seen[state.index], i)) {
        links[i].push_back(*other);
        links[*other].push_back(i);
      }
    }
  }
  std::vector<Indices> groups = strong_components(links);
  for (Indices& group : groups) group = entries_at(observations, group);
  return groups;
}

// The observations whose sensor columns take part in a linear relation. On any other, a policy
// is determined by its image.
Indices entangled_observations(const Pomdp& model, const Deadline& deadline) {
  Indices entangled;
  for (const Indices& group : linked_groups(model, claims::observed_except(model, {}))) {
    deadline.check();
    std::map<std::size_t, Vector> rows;
    for (std::size_t i = 0; i < group.size(); ++i)
      for (const auto& [w, probability] : model.states_behind(group[i]))
        rows.try_emplace(w, group.size()).first->second[i] = probability;
    Matrix sensor;
    for (auto& [w, row] : rows) sensor.push_back(std::move(row));
    const Matrix relations = kernel(sensor, group.size());
    for (std::size_t i = 0; i < group.size(); ++i)
      if (std::ranges::any_of(relations, [&](const Vector& row) { return row[i] != 0; }))
        entangled.push_back(group[i]);
  }
  std::ranges::sort(entangled);
  return entangled;
}

// The union of the supports of all policies with the same image. The least face of G that holds
// that image is the image of this face.
Support widest_preimage(const Pomdp& model, const Policy& policy, const Indices& entangled) {
  if (entangled.empty()) return support_of(policy);
  const Entries entries = entries_on(model, entangled);
  LinearProgram program =
      preimages(model, entangled, claims::image_without(model, policy, entangled),
                state_policy(model, policy));
  Policy total = policy;
  for (bool grew = true; grew;) {
    for (std::size_t i = 0; i < entries.size(); ++i)
      program.objective[i] = total[entries[i].first][entries[i].second] == 0 ? 1 : 0;
    const LinearSolution best = maximise(program);
    for (std::size_t i = 0; i < entries.size(); ++i)
      total[entries[i].first][entries[i].second] += best.point[i];
    grew = best.value > 0;
  }
  return support_of(total);
}

// Edges on observations outside `entangled` are independent of all others.
std::size_t image_dimension(const Pomdp& model, const Support& face, const Indices& entangled) {
  std::size_t dimension = 0;
  for (const std::size_t s : claims::observed_except(model, entangled))
    dimension += face[s].size() - 1;
  Matrix edges;
  for (const std::size_t s : entangled) {
    for (std::size_t i = 1; i < face[s].size(); ++i) {
      Vector& edge = edges.emplace_back(model.state_count() * model.action_count());
      for (const auto& [w, probability] : model.states_behind(s)) {
        edge[w * model.action_count() + face[s][i]] = probability;
        edge[w * model.action_count() + face[s].front()] = -probability;
      }
    }
  }
  return dimension + rank(edges);
}

}  // namespace

Finding check_faces_of_g(const Pomdp& model, const ClaimOptions& options) {
  const Indices ambiguous = model.ambiguous_observations();
  const Indices entangled = entangled_observations(model, options.deadline);
  if (entries_on(model, entangled).size() > most_program_variables) return too_many_variables();
  Policy policy = claims::theta_of(model, options);
  Record evidence{{"bound", model.stochasticity_bound()},
                  {"theta", claims::describe_theta(model, policy, ambiguous)}};

  // A vertex of G_theta gives each state one action on its own observations. That choice can
  // change the face's dimension only where those are entangled with an ambiguous one.
  const Indices free = claims::observed_except(model, ambiguous);
  const auto state_behind = [&](std::size_t s) { return model.states_behind(s).front().index; };
  const auto is_entangled = [&](std::size_t s) { return std::ranges::binary_search(entangled, s); };
  const bool choice_matters = std::ranges::any_of(ambiguous, is_entangled);
  std::vector<Indices> choices(model.state_count(), Indices{0});
  for (const std::size_t s : free) choices[state_behind(s)] = {model.actions_on(s).front()};
  for (const std::size_t s : free)
    if (choice_matters && is_entangled(s)) choices[state_behind(s)] = model.actions_on(s);

  Indices places(choices.size());
  std::size_t largest = 0;
  do {
    options.deadline.check();
    for (const std::size_t s : free)
      claims::play_alone(policy, s, choices[state_behind(s)][places[state_behind(s)]]);
    const Support face = widest_preimage(model, policy, entangled);
    largest = std::max(largest, image_dimension(model, face, entangled));
  } while (largest <= model.stochasticity_bound() && next_choice(places, choices));

  evidence.add("face_dimension", largest)
      .add("dimension_of_g", image_dimension(model, full_support(model), entangled));
  const bool holds = largest <= model.stochasticity_bound();
  const Support every_pair(model.state_count(), first_indices(model.action_count()));
  if (!holds)
    evidence.add("vertex",
                 describe_pairs(model, model.states(), every_pair, state_policy(model, policy)));
  return claims::decided(
      holds,
      fmt::format("Each vertex of G_theta lies in a face of G of dimension {} or less.", largest),
      fmt::format("The least face of G that holds this vertex of G_theta has dimension {}, above "
                  "the bound of {}.",
                  largest, model.stochasticity_bound()),
      std::move(evidence));
}

}  // namespace pomgeo
