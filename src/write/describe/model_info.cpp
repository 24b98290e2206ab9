// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>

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

Record chain_facts(const Pomdp& model, const ChainStructure& chain) {
  return {{"irreducible", chain.classes.size() == 1 && chain.transient.empty()},
          {"recurrent_classes", describe_classes(model, chain.classes)},
          {"transient_states", names_at(model.states(), chain.transient)},
          {"unreachable_states", names_at(model.states(), chain.unreachable)}};
}

}  // namespace

Record describe(const ModelFile& file, const ChainStructure& chain) {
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
  record.add("chain_under_all_actions", chain_facts(own, chain));
  record.add("repairs", file.repairs());
  return record;
}

}  // namespace pomgeo
