// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The steps of a certificate, as docs/certificates.md defines them.
#include <list>
#include <string>

#include "solve/bound/bound.hpp"

namespace pomgeo::solver {

/// The proof for one region or face: its steps, and then those of its parts, or else "close".
/// Levels, potentials and cuts are doubles, written exactly.
class Proof {
 public:
  /// The next part. Its address is stable, and different proofs may grow on different threads.
  Proof* add_part() { return &parts_.emplace_back(); }
  void add(std::string step);

  void add_potential(const Problem& problem, const Potential<double>& potential);
  /// sign * occupancy(state) <= end, wherever the level beats the bound.
  void add_occupancy(const Problem& problem, Index state, int sign, double end,
                     double reward_weight, const Potential<double>& potential);
  /// `word` is "split", or "trim-below" or "trim-above" for a side that closes at once.
  void add_cut(std::string_view word, const Problem& problem, const Cut& cut);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// Moves every step of the tree to `steps`, in the order in which a checker reads them.
  void flatten(std::vector<std::string>& steps);

 private:
  std::vector<std::string> steps_;
  std::list<Proof> parts_;
  std::size_t bytes_ = sizeof(Proof);
};

}  // namespace pomgeo::solver
