// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Turns the regions that no bound can close into finitely many candidates.
#include "solve/finish/candidates.hpp"
#include "solve/search/search.hpp"

namespace pomgeo::solver {

/// A node is resolved once this is proved: if a policy in it is better than the incumbent and is
/// a maximum of the level, then it is a candidate or lies on a face that went back to the search.
class Finisher {
 public:
  Finisher(const Scale& scale, Search& search, Incumbent& incumbent, Candidates& candidates,
           const Deadline& deadline, bool keep_ties)
      : scale_(scale),
        search_(search),
        incumbent_(incumbent),
        candidates_(candidates),
        deadline_(deadline),
        keep_ties_(keep_ties) {}

  /// Leaves the unresolved nodes. @throws Stopped at the deadline, and then leaves them all.
  void resolve(Nodes& nodes);

 private:
  struct Cluster;

  [[nodiscard]] bool resolve_alone(Node& node, bool& smooth);
  [[nodiscard]] bool is_closed_exactly(const Node& node, double lifted_bound);
  [[nodiscard]] bool resolve_together(const Cluster& cluster);
  void add_boundary(const Problem& problem, const Region& region, const Problem::Block& block);

  const Scale& scale_;
  Search& search_;
  Incumbent& incumbent_;
  Candidates& candidates_;
  const Deadline& deadline_;
  bool keep_ties_;
};

}  // namespace pomgeo::solver
