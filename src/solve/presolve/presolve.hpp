// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Exact reductions of a face of the policy polytope; docs/proofs.md proves them.
#include "solve/face/problem.hpp"
#include "solve/face/tracer.hpp"

namespace pomgeo::solver {

struct Move {
  std::size_t observation;
  std::size_t action;
  Rational amount;
};
/// A change of policy that alters no transition of a reachable state, and lowers no reward.
using Direction = std::vector<Move>;

/// Whether two actions have the same reward and transitions in state w.
[[nodiscard]] bool are_copies(const Pomdp& model, std::size_t w, std::size_t a, std::size_t b);

/// Both signs of a basis of the directions that change nothing, once copies are dropped from the
/// face. Empty if the face is too large.
[[nodiscard]] std::vector<Direction> flat_directions(const Pomdp& model, const Scale& scale,
                                                     const Support& face);

enum class Reductions {
  /// Only observations that are never seen and exact copies of an action lose actions.
  copies,
  /// Also actions that never do better than another. No policy becomes more stochastic.
  single_actions,
  /// Also flat directions.
  all
};

struct ReducedFace {
  Support face;
  /// Where its proof continues, if one is wanted.
  Proof* proof = nullptr;
};

/// Subfaces such that each policy of `face` is matched or beaten by a policy of one of them.
[[nodiscard]] std::vector<ReducedFace> presolve(const Pomdp& model, const Scale& scale,
                                                ReducedFace face, Reductions reductions,
                                                const Deadline& deadline);

}  // namespace pomgeo::solver
