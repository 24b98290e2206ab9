// SPDX-License-Identifier: GPL-3.0-or-later
#include "polytope/walk.hpp"

#include <pomgeo/base/generator.hpp>

namespace pomgeo {
namespace {

// An unbiased estimate of the leaves below the tree's position. Leaves next to the way are counted
// as they are, so that short cycles do not end most descents early. It stops once past `cap`.
Integer probe(SearchTree& tree, Generator& generator, const std::optional<Integer>& cap,
              const Deadline& deadline) {
  std::vector<Branch> branches;
  if (tree.expand(branches)) return 1;
  Integer estimate;
  Integer weight = 1;
  std::size_t depth = 0;
  for (; !branches.empty(); ++depth) {
    deadline.check();
    std::size_t inner = 0;
    Branch picked = 0;
    std::vector<Branch> below_picked;
    for (const Branch branch : branches) {
      std::vector<Branch> below;
      tree.descend(branch);
      if (tree.expand(below)) {
        estimate += weight;
      } else if (generator.below(++inner) == 0) {
        picked = branch;
        below_picked = std::move(below);
      }
      tree.ascend();
    }
    if (inner == 0) break;
    weight *= inner;
    if (cap && weight > *cap) {
      estimate += weight;
      break;
    }
    tree.descend(picked);
    branches = std::move(below_picked);
  }
  for (; depth > 0; --depth) tree.ascend();
  return estimate;
}

}  // namespace

Walk::Walk(const PolytopeShape& shape, const Selection& selection, const Deadline& deadline)
    : tree_(shape.tree()), selection_(selection), deadline_(deadline), nodes_(1) {
  tree_->expand(nodes_[0].branches);
  if (selection.shards > 1) choose_cut();
}

// The least depth with a few hundred parts for each shard, which evens out their sizes.
void Walk::choose_cut() {
  for (cut_ = 1;; ++cut_) {
    std::uint64_t parts = 0;
    bool goes_deeper = false;
    while (step()) {
      if (!is_dealt()) continue;
      ++parts;
      goes_deeper = goes_deeper || !at_vertex_;
      skip_subtree();
    }
    nodes_[0].taken = 0;
    if (!goes_deeper || parts >= 256 * selection_.shards) return;
  }
}

// To the next node in preorder, or back to the root after the last.
bool Walk::step() {
  if (++steps_ % 64 == 0) deadline_.check();
  while (nodes_[path_.size()].taken == nodes_[path_.size()].branches.size()) {
    if (path_.empty()) return false;
    path_.pop_back();
    tree_->ascend();
  }
  Node& parent = nodes_[path_.size()];
  path_.push_back(parent.branches[parent.taken++]);
  tree_->descend(path_.back());
  if (nodes_.size() == path_.size()) nodes_.emplace_back();
  Node& node = nodes_[path_.size()];
  node.branches.clear();
  node.taken = 0;
  at_vertex_ = tree_->expand(node.branches);
  return true;
}

bool Walk::advance() {
  if (visited_ == selection_.limit) return false;
  while (step()) {
    if (is_dealt() && dealt_++ % selection_.shards + 1 != selection_.shard) {
      skip_subtree();
    } else if (at_vertex_) {
      ++visited_;
      return true;
    }
  }
  return false;
}

Integer estimate_leaves(const PolytopeShape& shape, const Integer& enough,
                        const Deadline& deadline) {
  const std::unique_ptr<SearchTree> tree = shape.tree();
  const bool slow = shape.is_slow_to_search();
  Generator generator(0);
  std::vector<Branch> branches;
  tree->expand(branches);
  Integer total;
  // The first branches differ most in size, so each is probed on its own.
  for (const Branch branch : branches) {
    tree->descend(branch);
    Integer sum;
    std::size_t probes = 0;
    // More probes only where the answer can matter and is still in doubt.
    do {
      sum += probe(*tree, generator, slow ? std::optional(enough) : std::nullopt, deadline);
    } while (++probes < (slow ? 1 : sum < 1000 ? 4 : 64) && sum < 64 * enough);
    tree->ascend();
    total += sum / probes;
    if (total > (slow ? 1 : 8) * enough) break;
  }
  return total;
}

}  // namespace pomgeo
