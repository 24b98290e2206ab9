// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// All the work on one node: bound it, trim it, and choose where to cut it.
#include <optional>

#include "solve/bound/occupancy.hpp"
#include "solve/guess/ascent.hpp"
#include "solve/guess/potential_search.hpp"

namespace pomgeo::solver {

/// What the search aims at, as levels.
struct Goal {
  /// The best policy so far.
  double incumbent = 0;
  /// Policies up to this level may be discarded.
  double cutoff = 0;
  /// A node with a bound up to this level is set aside, uncut.
  double enough = 0;
};

enum class Outcome {
  closed,
  set_aside,
  /// Cutting cannot help: rounding dominates the bound, or the region is as thin as the grid.
  stuck,
  cut
};

/// Belongs to one thread, which must round upward.
class Explorer {
 public:
  Explorer(const Problem& problem, const Scale& scale);

  [[nodiscard]] Outcome examine(Node& node, const Goal& goal, const Deadline& deadline);
  /// After the outcome `cut`.
  [[nodiscard]] const Cut& cut() const { return cut_; }
  /// The relaxation's policy at the last node, as a start for local search.
  [[nodiscard]] const Doubles& hint() const { return search_.relaxed_policy(); }
  /// The estimated level of the last node's centre.
  [[nodiscard]] double centre_level() const { return centre_level_; }
  [[nodiscard]] const Doubles& centre() const { return corners_.centre(); }
  [[nodiscard]] std::size_t exact_bound_count() const { return exact_bound_count_; }

 private:
  double evaluate(Potential<double>& potential, const Occupancy& occupancy);
  void try_lifted(Node& node, double cutoff, const Deadline& deadline);
  void factor_centre();
  void descend(Node& node, double cutoff);
  bool lower_bound_to(Node& node, double cutoff, const Deadline& deadline);
  [[nodiscard]] bool has_rival_class(const Node& node, const Goal& goal);
  void bound_exactly(Node& node, const Deadline& deadline);
  void offer(Node& node, const Potential<double>& potential, double bound);
  [[nodiscard]] bool is_stuck(const Node& node, const Goal& goal) const;

  const Problem& problem_;
  const Scale& scale_;
  Corners corners_;
  Elimination<double> centre_;
  LiftedIteration<double> lifted_;
  OccupancyNarrower narrower_;
  PotentialSearch search_;
  Potential<double> trial_;
  bool potential_changed_ = false;
  double centre_level_ = 0;
  Cut cut_;
  std::size_t exact_bound_count_ = 0;
};

}  // namespace pomgeo::solver
