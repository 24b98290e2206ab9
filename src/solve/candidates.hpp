// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The finitely many policies among which the optimum must lie, and their exact comparison.
#include <pomgeo/solve/solve.hpp>

#include <memory>

#include "solve/critical_point.hpp"
#include "solve/incumbent.hpp"

namespace pomgeo::solver {

struct Candidate {
  RealPolicy policy;
  Real level;
  /// Set while the numbers are only enclosures of a critical point.
  std::shared_ptr<const FaceSystem> system{};
  CriticalPoint critical{};
};

class Candidates {
 public:
  Candidates(const Pomdp& model, const Scale& scale, const SolveOptions& options,
             Incumbent& incumbent)
      : model_(model), scale_(scale), options_(options), incumbent_(incumbent) {}

  void add(const Policy& policy);
  /// Skips a point outside the open face. False if it is not clear whether it is outside.
  [[nodiscard]] bool add(const std::shared_ptr<const FaceSystem>& system, CriticalPoint critical);

  /// No candidate has a higher level, and nor has the incumbent.
  [[nodiscard]] Rational bound();

  /// Those of the highest level, the incumbent included, the least stochastic first. Empty if a
  /// tie could not be decided in time. Only the first has its polynomials, unless `all` do.
  [[nodiscard]] std::vector<Candidate> best(bool all);

 private:
  void enclose(Candidate& candidate) const;
  void enclose_to_digits(Candidate& candidate) const;
  bool make_exact(Candidate& candidate) const;

  const Pomdp& model_;
  const Scale& scale_;
  const SolveOptions& options_;
  Incumbent& incumbent_;
  std::vector<Candidate> all_;
};

/// For each observation, whether the reward of a policy on this open face can depend on it.
[[nodiscard]] std::vector<bool> observations_that_matter(const Pomdp& model, const Scale& scale,
                                                         const Support& face);

}  // namespace pomgeo::solver
