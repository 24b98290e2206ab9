// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/describe.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/write/model_info.hpp>

#include <algorithm>
#include <numeric>

namespace pomgeo {
namespace {

Record sensor_facts(const Pomdp& model) {
  Record behind = Record::named();
  for (const std::size_t s : model.ambiguous_observations())
    behind.add(model.observations()[s],
               names_at(model.states(), support_of(model.states_behind(s))));
  return {{"ambiguous_observations", std::move(behind)},
          {"stochasticity_bound", model.stochasticity_bound()},
          {"sharp_stochasticity_bound", model.sharp_stochasticity_bound()}};
}

/// Every policy with full support has these moves, and any other has some of them.
Record chain_facts(const Pomdp& model) {
  const Graph moves = graph_of(model, full_support(model));
  const std::vector<RecurrentClass> classes = recurrent_classes(moves);
  const Indices transient = transient_states(classes, model.state_count());
  const Indices reached = reachable(moves, support_of(sparse(model.start())));
  Indices unreachable(model.state_count());
  std::iota(unreachable.begin(), unreachable.end(), 0);
  std::erase_if(unreachable, [&](std::size_t w) { return std::ranges::binary_search(reached, w); });
  return {{"irreducible", classes.size() == 1 && transient.empty()},
          {"recurrent_classes", describe_classes(model, classes)},
          {"transient_states", names_at(model.states(), transient)},
          {"unreachable_states", names_at(model.states(), unreachable)}};
}

}  // namespace

Record describe(const ModelFile& file) {
  const Pomdp& own = file.for_dynamics();
  const Pomdp& played = file.for_policies();
  Record record;
  if (!own.data().description.empty()) record.add("description", own.data().description);
  record.append({{"states", own.state_count()},
                 {"observations", own.observation_count()},
                 {"actions", own.action_count()}});
  record.append(describe_criterion(own));
  if (file.is_derived(played)) {
    record.add("derived_states", played.state_count());
    record.add("sensor_of",
               file.is_derived(file.for_sensor()) ? "the derived model" : "the file's own states");
  }
  record.add("policy_dimension", stochasticity(full_support(played)));
  record.append(sensor_facts(file.for_sensor()));
  record.add("chain_under_all_actions", chain_facts(own));
  record.add("repairs", file.repairs());
  return record;
}

}  // namespace pomgeo
