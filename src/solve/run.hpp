// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// One search from start to end.
#include "solve/finish/finisher.hpp"

namespace pomgeo::solver {

class Run {
 public:
  /// `proof`, if given, records a search with a gap.
  Run(const Pomdp& model, const Scale& scale, const SolveOptions& options, Search::Rules rules,
      Incumbent& incumbent, Proof* proof = nullptr);

  /// Searches until the gap of the rules is met, as far as it can.
  void close_gap();

  /// For rules with no gap. The optimal candidates, or none if they could not be proved.
  [[nodiscard]] std::vector<Candidate> find_optima();

  /// No policy has a higher level.
  [[nodiscard]] Rational bound() const { return bound_; }
  /// What stopped the search, if something outside it did.
  [[nodiscard]] std::string obstacle() const;
  [[nodiscard]] std::uint64_t node_count() const { return search_.node_count(); }

 private:
  void update_bound();
  bool advance(double tolerance, double effort);
  bool resolve_open();
  bool halve_open();
  bool run_stage(double tolerance, double effort);
  bool replace_by_bernstein(const Problem& problem, double bound, double tolerance);
  void bound_open_by_bernstein(double tolerance);
  [[nodiscard]] bool exhaust();

  const Scale& scale_;
  const SolveOptions& options_;
  Search::Rules rules_;
  Incumbent& incumbent_;
  Search search_;
  Candidates candidates_;
  Finisher finisher_;

  /// What Bernstein's bounds left. The search cannot do better on these.
  Nodes leftovers_;
  std::deque<Problem> open_faces_;
  std::set<const Problem*> tried_by_bernstein_;
  /// Updated only between steps, so that a stop in mid-step cannot spoil it.
  double bound_ = 1;
  /// Once nodes have been resolved exactly, the bound must cover the candidates.
  bool has_discarded_ = false;
  std::string stopped_;
};

}  // namespace pomgeo::solver
