// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include "solve/face/tracer.hpp"

namespace pomgeo::solver {

/// A region that may still hold a policy above the cutoff, with what is known about it.
struct Node {
  Node(const Problem& whole, Proof* record)
      : problem(&whole), region(whole), occupancy(whole), potential(whole), proof(record) {}

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t allocation_overhead = 7 * std::size_t{24};
    return sizeof(Node) + allocation_overhead + 17 * problem->variable_count() +
           24 * problem->state_count() + 8 * problem->pairs.size();
  }

  const Problem* problem;
  Region region;
  Occupancy occupancy;
  /// Proves `bound`, unless that is still 1.
  Potential<double> potential;
  /// No policy of the region has a level above both this and the cutoff.
  double bound = 1;
  /// Null unless a certificate is wanted.
  Proof* proof;
};

}  // namespace pomgeo::solver
