// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// What each polytope supplies. Its vertices are the leaves of a search tree. Searching is cheap
// and serial, which fixes the order; the arithmetic that turns a leaf into a vertex is parallel.
#include <pomgeo/polytope/listing.hpp>

#include <span>

namespace pomgeo {

using Branch = std::uint32_t;
/// The branches from the root to a node.
using BranchPath = std::span<const Branch>;

/// A position in the tree, at first the root, which is never a vertex.
class SearchTree {
 public:
  virtual ~SearchTree() = default;
  /// Fills the empty list with the branches that leave this node, and tells whether it is a vertex.
  virtual bool expand(std::vector<Branch>& branches) = 0;
  virtual void descend(Branch branch) = 0;
  virtual void ascend() = 0;
};

/// May keep work from one leaf for the next, so each thread needs its own.
class VertexBuilder {
 public:
  virtual ~VertexBuilder() = default;
  virtual void build(BranchPath leaf, bool with_meaning, PackedVertex& vertex) = 0;
};

/// Proved bounds on the number of vertices.
struct CountBounds {
  Integer least;
  Integer most;
};

/// Must outlive its trees and builders.
class PolytopeShape {
 public:
  virtual ~PolytopeShape() = default;
  [[nodiscard]] virtual std::unique_ptr<SearchTree> tree() const = 0;
  [[nodiscard]] virtual std::unique_ptr<VertexBuilder> builder() const = 0;
  [[nodiscard]] virtual std::size_t dimension() const = 0;
  /// Nothing if the facets can only be found from the vertices.
  [[nodiscard]] virtual std::optional<LinearSystem> facets(const Deadline& deadline) const = 0;
  /// As in CompactFacets: `facets` leaves out the equations of the other coordinates.
  [[nodiscard]] virtual std::optional<Indices> support() const { return std::nullopt; }
  /// If the faces are known to be those of a product of simplices, each one's number of vertices.
  [[nodiscard]] virtual std::optional<Indices> simplex_factors() const = 0;
  [[nodiscard]] virtual CountBounds count_bounds() const = 0;
  /// Whether a node of the tree can cost a linear program.
  [[nodiscard]] virtual bool is_slow_to_search() const { return false; }
};

[[nodiscard]] inline Integer product_of(const Indices& factors) {
  Integer product = 1;
  for (const std::size_t factor : factors) product *= factor;
  return product;
}

/// The next value of a vertex that has `used` so far, in storage kept from earlier vertices.
inline Rational& next_value(PackedVertex& vertex, std::size_t& used) {
  if (used == vertex.values.size()) vertex.values.emplace_back();
  return vertex.values[used++];
}

}  // namespace pomgeo
