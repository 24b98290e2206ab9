// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/claims/chain_structure.hpp>
#include <pomgeo/claims/improvement.hpp>
#include <pomgeo/claims/stochasticity.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "claims/optima.hpp"
#include "claims/support.hpp"

namespace pomgeo {
namespace {

using claims::describe_optimum;
using claims::stochasticity_of;

constexpr const char* optimum_not_proved =
    "The solver only enclosed an optimum, so nothing is proved.";

Verdict paper_hypothesis(const Pomdp& model, const ClaimOptions& options) {
  return model.is_discounted() ? Verdict::holds : unichain_hypothesis(model, options.deadline);
}

Finding under_hypothesis(Verdict hypothesis, Finding finding) {
  finding.evidence = Record{{"hypothesis", name_of(hypothesis)}}.append(finding.evidence);
  if (hypothesis == Verdict::fails) {
    finding.reason +=
        " Some policy has several stationary laws, which the paper assumes away (verify unichain "
        "shows one).";
    if (finding.verdict != Verdict::holds) finding.verdict = Verdict::inapplicable;
  } else if (hypothesis == Verdict::undecided && finding.verdict == Verdict::fails) {
    finding.reason += " Whether every policy has one stationary law was not decided.";
    finding.verdict = Verdict::undecided;
  }
  return finding;
}

Record describe_bounds(const Pomdp& model) {
  return {{"bound", model.stochasticity_bound()},
          {"sharp_bound", model.sharp_stochasticity_bound()},
          {"dimension", stochasticity(full_support(model))}};
}

// Rounds down every long probability; the largest of its row takes what is left.
Policy shortened(Policy policy, unsigned long bits) {
  const Integer parts = Integer(1) << bits;
  for (Vector& row : policy) {
    Rational& largest = *std::ranges::max_element(row);
    for (Rational& x : row)
      if (x.get_den() > parts) x = ratio(round_down(x * parts), parts);
    largest += 1 - sum(row);
  }
  return policy;
}

Pomdp started_in(const Pomdp& model, std::size_t w) {
  PomdpData data = model.data();
  data.criterion = {};
  data.start = dense({{w, 1}}, model.state_count());
  return Pomdp(std::move(data));
}

}  // namespace

// The sharp bound only says where to look first for a simple policy: whatever is found must still
// equal `whole`.
Finding judge_optimum_within(const Pomdp& model, const Solution& whole, std::size_t limit,
                             const ClaimOptions& options) {
  const auto holds = [&](const Solution& witness) -> Finding {
    return {Verdict::holds,
            fmt::format("No policy beats this one, whose stochasticity {} is at most {}.",
                        stochasticity_of(witness), limit),
            describe_optimum(model, witness)};
  };
  const Solution found = claims::simplified(model, whole, options.deadline);
  const bool optimal = found.status == SolveStatus::optimal;
  const std::size_t first = std::min(limit, model.sharp_stochasticity_bound());
  if (optimal && stochasticity_of(found) <= first) return holds(found);
  if (options.deadline.expired() && !optimal)
    return {Verdict::undecided, optimum_not_proved, describe_optimum(model, found)};

  Solution part = claims::unpruned_optimum(model, options, {first});
  if (first < limit && claims::attains(model, part, whole) != Verdict::holds) {
    if (optimal && stochasticity_of(found) <= limit) return holds(found);
    part = claims::unpruned_optimum(model, options, {limit});
  }
  const Verdict verdict = claims::attains(model, part, whole);
  if (verdict == Verdict::holds) return holds(part);
  return {verdict,
          verdict == Verdict::fails
              ? fmt::format("This policy beats all of stochasticity at most {}.", limit)
              : optimum_not_proved,
          describe_optimum(model, found).add("within_the_bound", describe_optimum(model, part))};
}

Finding check_optimum_within(const Pomdp& model, std::size_t limit, const ClaimOptions& options) {
  const Verdict hypothesis = paper_hypothesis(model, options);
  Finding finding =
      judge_optimum_within(model, claims::whole_optimum(model, options), limit, options);
  const bool trivial = limit >= stochasticity(full_support(model));
  if (trivial && hypothesis == Verdict::holds && finding.verdict == Verdict::undecided) {
    finding.verdict = Verdict::holds;
    finding.reason = "The reward is continuous, so an optimum exists; it was only enclosed.";
  }
  if (trivial) finding.reason += " The bound says nothing here, since every policy is within it.";
  finding.evidence = describe_bounds(model).add("trivial", trivial).append(finding.evidence);
  return under_hypothesis(hypothesis, std::move(finding));
}

Finding check_reduction_within(const Pomdp& model, std::size_t limit, const ClaimOptions& options) {
  const Verdict hypothesis = paper_hypothesis(model, options);
  const Policy given = claims::policy_under_test(model, options);
  const Evaluation before = evaluate(model, given, options.deadline);
  const Policy exact = with_fewer_actions(model, given, before);
  Policy policy;
  Rational value;
  const auto no_worse = [&](Policy candidate) {
    if (candidate != policy) value = expected_reward(model, candidate, options.deadline);
    policy = std::move(candidate);
    return claims::orientation(model) * cmp(value, before.reward) >= 0;
  };
  // Short fractions are easier to read and far cheaper to evaluate, and they usually do.
  const bool kept =
      no_worse(shortened(exact, 8)) || no_worse(shortened(exact, 40)) || no_worse(exact);
  const std::size_t dimension = stochasticity(support_of(policy));
  const Record evidence{{"given_stochasticity", stochasticity(support_of(given))},
                        {"stochasticity", dimension},
                        {"given_value", Real(before.reward)},
                        {"value", Real(value)},
                        {"given_policy", describe_policy(model, given)},
                        {"policy", describe_policy(model, policy)}};
  return under_hypothesis(
      hypothesis,
      claims::decided(
          kept && dimension <= limit,
          fmt::format("The new policy is no worse than the given one, and its stochasticity {} is "
                      "at most {}.",
                      dimension, limit),
          fmt::format("The construction gave no policy as good of stochasticity at most {}.",
                      limit),
          describe_bounds(model).append(evidence)));
}

Finding check_tightness(const Pomdp& model, const ClaimOptions& options) {
  const Solution whole = claims::whole_optimum(model, options);
  Record evidence = describe_bounds(model);
  if (whole.status != SolveStatus::optimal)
    return {Verdict::undecided, optimum_not_proved,
            evidence.append(describe_optimum(model, whole))};

  Solution least = claims::simplified(model, whole, options.deadline);
  std::optional<Solution> below;
  while (!below && stochasticity_of(least) > 0) {
    Solution part = claims::unpruned_optimum(model, options, {stochasticity_of(least) - 1});
    if (claims::attains(model, part, whole) == Verdict::holds) {
      least = std::move(part);
    } else {
      below = std::move(part);
    }
  }
  const std::size_t needed = stochasticity_of(least);
  const bool proved_least = !below || claims::attains(model, *below, whole) == Verdict::fails;
  if (proved_least) evidence.add("least_stochasticity", needed);
  evidence.append(describe_optimum(model, least));
  if (below) evidence.add("with_less_randomness", describe_optimum(model, *below));
  const std::size_t bound = model.stochasticity_bound();
  if (needed >= bound && !proved_least) return {Verdict::undecided, optimum_not_proved, evidence};
  return claims::decided(
      needed >= bound,
      fmt::format("Every optimal policy has a stochasticity of {} or more.", bound),
      fmt::format("This optimal policy has the stochasticity {}, below the bound of {}.", needed,
                  bound),
      std::move(evidence));
}

// An extreme stationary law is the limit from any state of its class, and every limit is
// stationary. So the best pair earns the best of the optima from single states.
Finding check_best_pair_within(const Pomdp& model, std::size_t limit, const ClaimOptions& options) {
  const bool unichain = unichain_hypothesis(model, options.deadline) == Verdict::holds;
  const std::size_t starts = unichain ? 1 : model.state_count();
  std::vector<Solution> optima;
  for (std::size_t w = 0; w < starts; ++w) {
    options.deadline.check();
    ClaimOptions share = options;
    share.deadline = options.deadline.within(2 * options.deadline.seconds_left() /
                                             static_cast<double>(starts - w + 1));
    optima.push_back(unichain && !model.is_discounted()
                         ? claims::whole_optimum(model, share)
                         : claims::unpruned_optimum(started_in(model, w), share));
  }

  // A best start may need more randomness than the pair does, to reach its class.
  std::optional<Finding> finding;
  for (std::size_t w = 0; w < starts; ++w) {
    const auto as_good = [&](const Solution& other) {
      return &other == &optima[w] || claims::attains(model, optima[w], other) == Verdict::holds;
    };
    if (!std::ranges::all_of(optima, as_good)) continue;
    Finding here = judge_optimum_within(started_in(model, w), optima[w], limit, options);
    here.evidence = describe_bounds(model).add("start", model.states()[w]).append(here.evidence);
    if (here.verdict == Verdict::holds) {
      here.reason = "No policy earns more under any of its stationary laws. " + here.reason;
      return here;
    }
    if (!finding || here.verdict == Verdict::undecided) finding = std::move(here);
  }
  const auto is_proved = [](const Solution& x) { return x.status == SolveStatus::optimal; };
  if (finding && std::ranges::all_of(optima, is_proved)) return *finding;
  return {Verdict::undecided, optimum_not_proved, describe_bounds(model)};
}

Finding check_deterministic_except(const Pomdp& model, const Indices& exempt,
                                   const ClaimOptions& options) {
  if (!model.is_discounted()) return claims::needs_discount();
  return judge_deterministic_except(model, claims::whole_optimum(model, options), exempt, options);
}

Finding judge_deterministic_except(const Pomdp& model, const Solution& whole, const Indices& exempt,
                                   const ClaimOptions& options) {
  const Support played = support_of(whole.policy);
  const Indices pure = claims::observed_except(model, exempt);
  const auto found = [&](Verdict verdict, std::string reason, const Solution& solution) -> Finding {
    return {verdict, std::move(reason),
            Record{{"deterministic_on", entries_at(model.observations(), pure)}}.append(
                describe_optimum(model, solution))};
  };
  const char* success = "No policy beats this one, which is deterministic on those observations.";
  if (whole.status != SolveStatus::optimal)
    return found(Verdict::undecided, optimum_not_proved, whole);
  if (std::ranges::all_of(pure, [&](std::size_t s) { return played[s].size() == 1; }))
    return found(Verdict::holds, success, whole);

  std::vector<Indices> candidates;
  for (const std::size_t s : pure) {
    Indices& actions = candidates.emplace_back(model.actions_on(s));
    std::iter_swap(actions.begin(), std::ranges::find(actions, played[s].front()));
  }
  Support face = full_support(model);
  Indices places(pure.size());
  bool all_worse = true;
  do {
    options.deadline.check();
    for (std::size_t i = 0; i < pure.size(); ++i) face[pure[i]] = {candidates[i][places[i]]};
    const Solution part = claims::unpruned_optimum(model, options, {.support = face});
    const Verdict verdict = claims::attains(model, part, whole);
    if (verdict == Verdict::holds) return found(verdict, success, part);
    all_worse = all_worse && verdict == Verdict::fails;
  } while (next_choice(places, candidates));
  if (!all_worse) return found(Verdict::undecided, optimum_not_proved, whole);
  return found(Verdict::fails,
               "This policy beats all that are deterministic on those observations.", whole);
}

}  // namespace pomgeo
