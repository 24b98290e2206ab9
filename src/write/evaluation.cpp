// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/describe.hpp>
#include <pomgeo/write/evaluation.hpp>

namespace pomgeo {

Record describe(const Pomdp& model, const Policy& policy, const PolicyLaw& law) {
  return describe_criterion(model)
      .add("policy_class", "memoryless stochastic")
      .add("value", Real(law.reward))
      .add("stochasticity", stochasticity(support_of(policy)))
      .add("policy", describe_policy(model, policy))
      .add("recurrent_classes", describe_classes(model, law.classes))
      .add(model.is_discounted() ? "occupancy" : "stationary_law",
           by_name(model.states(), law.law));
}

Record describe(const Pomdp& model, const Policy& policy, const Evaluation& evaluation) {
  Record record = describe(model, policy, static_cast<const PolicyLaw&>(evaluation));
  record.append(describe_values(model, evaluation));

  const Support defined = evaluation.smooth ? full_support(model) : support_of(policy);
  Record gradient = Record::named();
  for (std::size_t s = 0; s < defined.size(); ++s)
    gradient.add(model.observations()[s],
                 describe_actions(model, evaluation.gradient[s], defined[s]));
  record.add("gradient", std::move(gradient)).add("smooth", evaluation.smooth);
  if (!evaluation.smooth)
    record.add("note",
               "The gradient covers only the actions that are played. Playing others can merge "
               "recurrent classes, and then the average reward may jump and have no gradient.");
  return record;
}

}  // namespace pomgeo
