// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/claims/mdp_optimum.hpp>

#include <algorithm>

#include "claims/support.hpp"

namespace pomgeo {
namespace {

// One step of Howard's policy iteration: for the gain if that can rise anywhere, else for Q.
Indices improved_choice(const Pomdp& mdp, const Evaluation& evaluation, const Indices& choice) {
  Indices by_gain = choice;
  Indices by_value = choice;
  for (std::size_t w = 0; w < choice.size(); ++w) {
    const Vector gains = claims::gains_ahead(mdp, evaluation, w);
    const Vector values = claims::oriented_action_values(mdp, evaluation, w);
    for (const std::size_t a : mdp.actions_in(w)) {
      if (gains[a] > gains[by_gain[w]]) by_gain[w] = a;
      if (gains[a] == gains[choice[w]] && values[a] > values[by_value[w]]) by_value[w] = a;
    }
  }
  return by_gain != choice ? by_gain : by_value;
}

}  // namespace

// An action that lowers the gain may raise the bias. Enough of the gain in h outweighs that.
MdpWitness mdp_witness(const Pomdp& mdp, const Indices& choice, const Evaluation& evaluation) {
  MdpWitness witness{choice, evaluation.gain, evaluation.values};
  Rational multiple;
  for (std::size_t w = 0; w < witness.gain.size(); ++w) {
    const Vector gains = claims::gains_ahead(mdp, evaluation, w);
    const Vector values = claims::oriented_action_values(mdp, evaluation, w);
    for (const std::size_t a : mdp.actions_in(w))
      if (const Rational loss = gains[choice[w]] - gains[a]; loss > 0)
        multiple = std::max<Rational>(multiple, (values[a] - values[choice[w]]) / loss);
  }
  for (std::size_t w = 0; w < witness.gain.size(); ++w)
    witness.potential[w] += multiple * witness.gain[w];
  return witness;
}

Finding judge_deterministic_optimum(const Pomdp& mdp, const MdpWitness& witness,
                                    const Deadline& deadline) {
  const Vector g = mdp.is_discounted() ? Vector(mdp.state_count()) : witness.gain;
  const Vector& h = witness.potential;
  const Policy policy = deterministic_policy(mdp, witness.choice);
  require_policy(mdp, policy);
  const ScaledVector whole_g = scaled(g);
  const ScaledVector whole_h = scaled(h);
  for (std::size_t w = 0; w < mdp.state_count(); ++w) {
    deadline.check();
    for (const std::size_t a : mdp.actions_in(w)) {
      const SparseRow& next = mdp.transition(w, a);
      const Vector excesses{dot(next, whole_g) - g[w],
                            mdp.reward(w, a) + mdp.discount() * dot(next, whole_h) - g[w] - h[w]};
      const bool chosen = a == witness.choice[w];
      for (const Rational& excess : excesses)
        if (chosen ? excess != 0 : claims::orientation(mdp) * excess > 0)
          return {Verdict::fails,
                  chosen ? "The numbers given are not what this policy earns."
                         : "This action breaks the bound that was to prove the policy optimal.",
                  {{"policy", describe_policy(mdp, policy)},
                   {"state", mdp.states()[w]},
                   {"action", mdp.actions()[a]},
                   {"excess", excess}}};
    }
  }
  Record evidence{
      {"value", Real(dot(sparse(mdp.start()), mdp.is_discounted() ? whole_h : whole_g))},
      {"policy", describe_policy(mdp, policy)}};
  if (!mdp.is_discounted()) evidence.add("potential", by_name(mdp.states(), h));
  return {Verdict::holds,
          "With every state observed, this deterministic policy attains a bound that holds for "
          "every policy.",
          std::move(evidence)};
}

Finding check_deterministic_optimum(const Pomdp& model, const ClaimOptions& options) {
  const Pomdp mdp = model.fully_observed();
  Indices choice;
  Indices next;
  Evaluation evaluation;
  for (std::size_t w = 0; w < mdp.state_count(); ++w) next.push_back(mdp.actions_in(w).front());
  while (next != choice) {
    choice = next;
    evaluation = evaluate(mdp, deterministic_policy(mdp, choice), options.deadline);
    next = improved_choice(mdp, evaluation, choice);
  }
  Finding finding =
      judge_deterministic_optimum(mdp, mdp_witness(mdp, choice, evaluation), options.deadline);
  finding.evidence.append(describe_values(mdp, evaluation));
  return finding;
}

}  // namespace pomgeo
