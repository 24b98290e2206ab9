// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Theorem 5. Policy iteration only proposes; a judge that solves nothing decides.
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// A deterministic policy of an MDP, and the numbers that are to prove it optimal.
struct MdpWitness {
  /// The action in each state.
  Indices choice;
  /// g: the average reward from each state. The judge ignores it if the model is discounted.
  Vector gain;
  /// h: the discounted value of each state, or else its bias plus a multiple of its gain.
  Vector potential;
};

/// For the policy `choice` with this evaluation. It convinces the judge if no action improves on
/// that policy.
[[nodiscard]] MdpWitness mdp_witness(const Pomdp& mdp, const Indices& choice,
                                     const Evaluation& evaluation);

/// Whether alpha g <= g and R + discount alpha h <= g + h for each state and action, with equality
/// for the chosen ones; the reverse for costs. Then no policy, even with memory, does better.
[[nodiscard]] Finding judge_deterministic_optimum(const Pomdp& mdp, const MdpWitness& witness,
                                                  const Deadline& deadline = {});

/// For the model's underlying MDP.
[[nodiscard]] Finding check_deterministic_optimum(const Pomdp& model,
                                                  const ClaimOptions& options = {});

}  // namespace pomgeo
