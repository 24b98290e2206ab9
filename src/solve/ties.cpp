// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/ties.hpp"

#include <pomgeo/chain/evaluate.hpp>

#include "solve/presolve.hpp"

namespace pomgeo::solver {
namespace {

bool act_alike(const Pomdp& model, const Indices& reached, std::size_t s, std::size_t a,
               std::size_t b) {
  return std::ranges::all_of(model.states_behind(s), [&](const SparseEntry& w) {
    return !std::ranges::binary_search(reached, w.index) || are_copies(model, w.index, a, b);
  });
}

Policy lower_ends(const RealPolicy& policy) {
  Policy ends;
  for (const auto& row : policy) {
    ends.emplace_back();
    for (const Real& x : row) ends.back().push_back(x.lower());
  }
  return ends;
}

// Along an open segment the level is a ratio of polynomials whose degree is at most the number of
// states behind the observation. If it takes one value more often than that, it is constant.
bool is_level_along(const Pomdp& model, const Scale& scale, const Candidate& optimum, std::size_t s,
                    std::size_t from, std::size_t to, const Deadline& deadline) {
  Policy policy = lower_ends(optimum.policy);
  const std::size_t points = model.states_behind(s).size() + 1;
  const Rational step = policy[s][from] / (points + 1);
  for (std::size_t k = 0; k < points; ++k) {
    policy[s][from] -= step;
    policy[s][to] += step;
    if (scale.level_of(expected_reward(model, policy, deadline)) != optimum.level.lower())
      return false;
  }
  return true;
}

// Whether `other` acts as `policy` does wherever that matters to `policy`.
bool imitates(const Pomdp& model, const Scale& scale, const RealPolicy& other,
              const RealPolicy& policy) {
  const Support played = support_of(policy);
  const Indices reached = reachable_states(model, played);
  const std::vector<bool> matters = observations_that_matter(model, scale, played);
  for (std::size_t s = 0; s < played.size(); ++s) {
    const auto has_match = [&](std::size_t a) {
      return std::ranges::any_of(model.actions_on(s), [&](std::size_t b) {
        return act_alike(model, reached, s, a, b) && compare(policy[s][a], other[s][b]) == 0;
      });
    };
    if (matters[s] && !std::ranges::all_of(played[s], has_match)) return false;
  }
  return true;
}

}  // namespace

bool starts_segment(const Pomdp& model, const Scale& scale, const SolveOptions& options,
                    const Candidate& optimum) {
  const Support allowed = options.support.value_or(full_support(model));
  const Support played = support_of(optimum.policy);
  const Indices reached = reachable_states(model, played);
  const std::vector<bool> matters = observations_that_matter(model, scale, played);
  const std::size_t spare = options.max_stochasticity.value_or(SIZE_MAX) - stochasticity(played);
  const auto is_new = [&](std::size_t s, std::size_t a) {
    return !std::ranges::binary_search(played[s], a);
  };

  for (const Direction& direction : flat_directions(model, scale, allowed)) {
    std::size_t added = 0;
    bool possible = true;
    bool seen = false;
    for (const auto& [s, a, amount] : direction) {
      possible = possible && (amount > 0 || !is_new(s, a));
      added += is_new(s, a) ? 1 : 0;
      seen = seen || (matters[s] && !act_alike(model, reached, s, a, played[s].front()));
    }
    if (possible && seen && added <= spare) return true;
  }

  const auto is_rational = [](const auto& row) {
    return std::ranges::all_of(row, &Real::is_rational);
  };
  if (!std::ranges::all_of(optimum.policy, is_rational)) return false;
  for (std::size_t s = 0; s < played.size(); ++s)
    for (const std::size_t from : played[s])
      for (const std::size_t to : allowed[s])
        if (matters[s] && (spare > 0 || !is_new(s, to)) &&
            !act_alike(model, reached, s, from, to) &&
            is_level_along(model, scale, optimum, s, from, to, options.deadline))
          return true;
  return false;
}

std::vector<RealPolicy> distinct_policies(const Pomdp& model, const Scale& scale,
                                          const std::vector<Candidate>& optima) {
  std::vector<RealPolicy> distinct;
  for (const Candidate& candidate : optima) {
    const auto is_same = [&](const RealPolicy& other) {
      return imitates(model, scale, other, candidate.policy) &&
             imitates(model, scale, candidate.policy, other);
    };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(candidate.policy);
  }
  return distinct;
}

}  // namespace pomgeo::solver
