// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Policy families and learning runs for readers.
#include <pomgeo/learn/closure.hpp>
#include <pomgeo/learn/gpomdp.hpp>
#include <pomgeo/solve/solve.hpp>
#include <pomgeo/write/figure.hpp>

#include <iosfwd>

namespace pomgeo {

/// `family`, `size`, `parameters` and `dimension`. If that is not settled, `dimension_at_least`
/// and `dimension_at_most` stand in its place.
[[nodiscard]] Record describe(const PolicyFamily& family, const FamilyDimension& dimension);

[[nodiscard]] Record describe(const Pomdp& model, const Reachability& reachability);

/// The answers of `smallest_non_face` and `least_missed_stochasticity`.
[[nodiscard]] Record describe_neighbourliness(const Pomdp& model, const SmallestMiss& non_face,
                                              const SmallestMiss& missed);

/// Several families on one model with the same options, beside the solver's answer.
struct LearningComparison {
  LearnOptions options;
  std::vector<Learned> families;
  Solution optimum;
};

/// The curves are long, and are left out unless asked for.
[[nodiscard]] Record describe(const Pomdp& model, const LearningComparison& comparison,
                              bool with_curves = false);

/// Each family's mean reward against the iterations, under the optimum or the solver's bound.
[[nodiscard]] figure::Scene plot_learning(const LearningComparison& comparison);

/// A row for each point of each curve.
void write_learning_csv(std::ostream& out, const LearningComparison& comparison);

}  // namespace pomgeo
