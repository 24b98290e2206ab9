// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include "polytope/shape.hpp"

namespace pomgeo {

/// Visits the selected leaves of a shape's tree, depth first.
///
/// Shards are whole subtrees, so that no shard searches the others' parts: the nodes at one depth,
/// and the leaves above it, are dealt out in turn.
class Walk {
 public:
  Walk(const PolytopeShape& shape, const Selection& selection, const Deadline& deadline);

  /// Moves to the next vertex, if there is one.
  bool advance();
  [[nodiscard]] BranchPath leaf() const { return path_; }

 private:
  struct Node {
    std::vector<Branch> branches;
    std::size_t taken = 0;
  };

  bool step();
  bool is_dealt() const { return at_vertex_ ? path_.size() <= cut_ : path_.size() == cut_; }
  void skip_subtree() { nodes_[path_.size()].branches.clear(); }
  void choose_cut();

  std::unique_ptr<SearchTree> tree_;
  Selection selection_;
  Deadline deadline_;
  std::vector<Branch> path_;
  std::vector<Node> nodes_;
  bool at_vertex_ = false;
  std::size_t cut_ = 0;
  std::uint64_t dealt_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t visited_ = 0;
};

/// Knuth's estimate of the number of vertices, from seeded random descents. It stops early, and
/// too low, once it has passed `enough`.
[[nodiscard]] Integer estimate_leaves(const PolytopeShape& shape, const Integer& enough,
                                      const Deadline& deadline);

}  // namespace pomgeo
