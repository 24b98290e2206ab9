// SPDX-License-Identifier: GPL-3.0-or-later
// G_theta and F_theta.
#include "polytope/shapes.hpp"

namespace pomgeo {
namespace {

// A vertex takes one corner from each group: a group for each state in G_theta, and a single
// group in F_theta. A branch is a corner.
struct CornerGroups {
  struct Corner {
    Step step;
    SparseRow entries;
  };

  std::vector<Corner> corners;
  /// Group i ends where group i + 1 starts.
  std::vector<Branch> starts{0};
};

class CornerTree final : public SearchTree {
 public:
  explicit CornerTree(const std::vector<Branch>& starts) : starts_(starts) {}

  bool expand(std::vector<Branch>& branches) override {
    if (depth_ + 1 == starts_.size()) return true;
    for (Branch i = starts_[depth_]; i < starts_[depth_ + 1]; ++i) branches.push_back(i);
    return false;
  }
  void descend(Branch /*branch*/) override { ++depth_; }
  void ascend() override { --depth_; }

 private:
  const std::vector<Branch>& starts_;
  std::size_t depth_ = 0;
};

class CornerBuilder final : public VertexBuilder {
 public:
  explicit CornerBuilder(const CornerGroups& groups) : groups_(groups) {}

  void build(BranchPath leaf, bool /*with_meaning*/, PackedVertex& vertex) override {
    vertex.entries.clear();
    vertex.steps.clear();
    std::size_t used = 0;
    for (const Branch branch : leaf) {
      const CornerGroups::Corner& corner = groups_.corners[branch];
      vertex.steps.push_back(corner.step);
      for (const auto& [coordinate, value] : corner.entries) {
        vertex.entries.push_back({coordinate, used});
        next_value(vertex, used) = value;
      }
    }
  }

 private:
  const CornerGroups& groups_;
};

class PieceShape final : public PolytopeShape {
 public:
  PieceShape(std::vector<StatePiece> pieces, bool joint)
      : pieces_(std::move(pieces)), joint_(joint) {
    for (std::size_t w = 0; w < pieces_.size(); ++w) {
      const StatePiece& piece = pieces_[w];
      for (std::size_t i = 0; i < piece.corners(); ++i) {
        groups_.corners.push_back({{w, piece.action_at(i)}, piece.law_at(i)});
        for (SparseEntry& term : groups_.corners.back().entries) term.index += piece.offset;
      }
      if (joint && w + 1 < pieces_.size()) continue;
      sizes_.push_back(groups_.corners.size() - groups_.starts.back());
      groups_.starts.push_back(static_cast<Branch>(groups_.corners.size()));
    }
  }

  std::unique_ptr<SearchTree> tree() const override {
    return std::make_unique<CornerTree>(groups_.starts);
  }
  std::unique_ptr<VertexBuilder> builder() const override {
    return std::make_unique<CornerBuilder>(groups_);
  }
  std::size_t dimension() const override { return groups_.corners.size() - sizes_.size(); }
  std::optional<Indices> simplex_factors() const override { return sizes_; }
  CountBounds count_bounds() const override { return {product_of(sizes_), product_of(sizes_)}; }

  std::optional<LinearSystem> facets(const Deadline& /*deadline*/) const override {
    LinearSystem system{pieces_.size() * pieces_.front().width};
    if (joint_)
      describe_join(system);
    else
      for (const StatePiece& piece : pieces_) describe_factor(piece, system);
    return system;
  }

 private:
  void describe_join(LinearSystem& system) const {
    AffineForm total{-1, {}};
    for (const StatePiece& piece : pieces_) {
      piece.add_span_equations(system.equations);
      append_scaled(total.linear, piece.row_sum(), 1);
      for (std::size_t i = 0; i < piece.corners() && dimension() > 0; ++i)
        system.inequalities.push_back({0, piece.weight_of(i)});
    }
    system.equations.push_back(std::move(total));
  }

  static void describe_factor(const StatePiece& piece, LinearSystem& system) {
    const bool is_point = piece.corners() == 1;
    const Vector least = dense(is_point ? piece.law_at(0) : piece.fixed, piece.width);
    for (std::size_t a = 0; a < piece.width; ++a) {
      const bool varies = !is_point && std::ranges::binary_search(piece.actions, a);
      (varies ? system.inequalities : system.equations)
          .push_back({-least[a], {{piece.offset + a, 1}}});
    }
    if (!is_point) system.equations.push_back({-1, piece.row_sum()});
  }

  std::vector<StatePiece> pieces_;
  bool joint_;
  CornerGroups groups_;
  Indices sizes_;
};

}  // namespace

SharedShape product_shape(std::vector<StatePiece> pieces) {
  return std::make_shared<PieceShape>(std::move(pieces), false);
}

SharedShape join_shape(std::vector<StatePiece> pieces) {
  return std::make_shared<PieceShape>(std::move(pieces), true);
}

}  // namespace pomgeo
