// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The figures of Montufar, Ghazi-Zahedi and Ay, for any model that is small enough to draw. Each
// function throws InputError, saying why, for one that is not, and Stopped at its deadline.
#include <pomgeo/polytope/reward_section.hpp>
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/figure.hpp>

namespace pomgeo::figure {

/// A polytope of dimension up to 3 in its true shape, with its vertices numbered as listed.
/// The whole Kirchhoff polytope on two states gets `plot_marginals`.
[[nodiscard]] Scene plot_polytope(const Polytope& polytope, const Deadline& deadline = {});

/// Figure 2, for two states and two actions: F, J and their intersection in the tetrahedron of all
/// p(w, a), and Xi with the image of f_alpha in that of all p(w, w').
[[nodiscard]] Scene plot_feasible(const Pomdp& model);

/// Figure 4: G, of dimension up to 3, with some of its pieces G_theta.
[[nodiscard]] Scene plot_pieces(const Pomdp& model, const Deadline& deadline = {});

/// Figure 5: Xi on two states with its subsets of fixed marginal, and their conditionals.
[[nodiscard]] Scene plot_marginals(const Names& states = {"0", "1"});

/// The reward over one or two probabilities, through the best policy, which is marked.
/// With no axes given, `default_axes` chooses them.
[[nodiscard]] Scene plot_reward(const Pomdp& model, const Solution& best,
                                std::vector<PolicyAxis> axes = {}, const Deadline& deadline = {});

/// The transition graph in Graphviz's language. With a policy, it has only the actions played.
[[nodiscard]] std::string transition_dot(const Pomdp& model, const std::optional<Policy>& policy);

/// The same graph, laid out by Graphviz's program `dot`, which must be installed.
[[nodiscard]] Scene plot_transitions(const Pomdp& model, const std::optional<Policy>& policy,
                                     const Deadline& deadline = {});

/// Each family's mean reward against the iterations, under the optimum or the solver's bound.
[[nodiscard]] Scene plot_learning(const LearningComparison& comparison);

}  // namespace pomgeo::figure
