// SPDX-License-Identifier: GPL-3.0-or-later
// G, the Minkowski sum over the observations s of beta(s|.) times the laws on the actions.
#include <pomgeo/chain/classes.hpp>

#include <algorithm>
#include <map>

#include "polytope/sensor/dependence.hpp"
#include "polytope/sensor/sum_vertices.hpp"
#include "polytope/shapes.hpp"

namespace pomgeo {
namespace {

std::vector<Summand> merge_proportional(const Pomdp& model) {
  std::vector<Summand> summands;
  std::map<std::pair<Indices, Vector>, std::size_t> by_direction;
  for (std::size_t s = 0; s < model.observation_count(); ++s) {
    const SparseRow& column = model.states_behind(s);
    if (column.empty()) continue;
    Vector direction;
    for (const SparseEntry& term : column) direction.emplace_back(term.value / column[0].value);
    const auto [found, is_new] =
        by_direction.try_emplace({support_of(column), direction}, summands.size());
    if (is_new) summands.push_back({{}, model.actions_on(s), {}});
    Summand& summand = summands[found->second];
    summand.observations.push_back(s);
    append_scaled(summand.column, column, 1);
  }
  for (Summand& summand : summands) summand.column = merged(std::move(summand.column));
  return summands;
}

// One row for each summand.
std::vector<SparseRow> columns_of(const std::vector<Summand>& summands) {
  std::vector<SparseRow> columns;
  columns.reserve(summands.size());
  for (const Summand& summand : summands) columns.push_back(summand.column);
  return columns;
}

// Returns a basis. `sensor` is by state, and then by summand.
Indices find_dependences(std::vector<Summand>& summands, const std::vector<SparseRow>& sensor) {
  const std::vector<SparseRow> rows = dependences(sensor, summands.size());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const std::size_t leader = rows[r].front().index;
    for (const auto& [k, weight] : rows[r]) {
      summands[k].in_basis.push_back({r, weight});
      if (k == leader) continue;
      summands[k].is_dependent = true;
      summands[k].links.push_back(leader);
      summands[leader].links.push_back(k);
    }
  }
  Indices basis;
  for (std::size_t k = 0; k < summands.size(); ++k)
    if (!summands[k].is_dependent) basis.push_back(k);
  return basis;
}

class SensorShape final : public PolytopeShape {
 public:
  explicit SensorShape(const Pomdp& model)
      : states_(model.state_count()),
        actions_(model.action_count()),
        summands_(merge_proportional(model)),
        sensor_(transposed(columns_of(summands_), states_)),
        basis_(find_dependences(summands_, sensor_)) {
    for (std::size_t k = 0; k < summands_.size(); ++k)
      for (const std::size_t s : summands_[k].observations) observed_.push_back({s, k});
    std::ranges::sort(observed_);
  }

  std::unique_ptr<SearchTree> tree() const override { return std::make_unique<Tree>(*this); }
  std::unique_ptr<VertexBuilder> builder() const override {
    return std::make_unique<Builder>(*this);
  }

  // Summands in a dependence share states, and so have the same actions.
  std::size_t dimension() const override {
    std::size_t total = 0;
    for (const std::size_t k : basis_) total += summands_[k].actions.size() - 1;
    return total;
  }

  std::optional<Indices> simplex_factors() const override {
    if (basis_.size() < summands_.size()) return std::nullopt;
    Indices sizes;
    for (const Summand& summand : summands_) sizes.push_back(summand.actions.size());
    return sizes;
  }

  bool is_slow_to_search() const override { return basis_.size() < summands_.size(); }

  CountBounds count_bounds() const override {
    CountBounds bounds{1, 1};
    for (const Summand& summand : summands_) {
      bounds.most *= summand.actions.size();
      if (!summand.is_dependent) bounds.least *= summand.actions.size();
    }
    return bounds;
  }

  // With independent columns, some states' rows determine the policy, which must be one.
  std::optional<LinearSystem> facets(const Deadline& deadline) const override {
    if (basis_.size() < summands_.size()) return std::nullopt;
    std::vector<SparseRow> rows = columns_of(summands_);
    const std::size_t width = states_ + rows.size();
    for (std::size_t k = 0; k < rows.size(); ++k) rows[k].push_back({states_ + k, 1});
    rows = sparse_echelon(std::move(rows), width, deadline);
    Indices pivots;
    for (const SparseRow& row : rows) pivots.push_back(row.front().index);
    const std::vector<SparseRow> columns = transposed(rows, width);
    // The sum over r of rows[r][column] p(a|pivot r).
    const auto through_pivots = [&](std::size_t column, std::size_t a) {
      deadline.check();
      SparseRow form = columns[column];
      for (SparseEntry& term : form) term.index = pivots[term.index] * actions_ + a;
      return form;
    };
    LinearSystem system{states_ * actions_};
    for (std::size_t k = 0; k < summands_.size(); ++k) {
      const Indices& actions = summands_[k].actions;
      AffineForm total{-1, {}};
      for (std::size_t a = 0; a < actions_; ++a) {
        const AffineForm probability{0, through_pivots(states_ + k, a)};
        if (!std::ranges::binary_search(actions, a)) {
          system.equations.push_back(probability);
          continue;
        }
        if (actions.size() > 1) system.inequalities.push_back(probability);
        append_scaled(total.linear, probability.linear, 1);
      }
      system.equations.push_back({-1, merged(std::move(total.linear))});
    }
    for (std::size_t w = 0; w < states_; ++w) {
      if (std::ranges::binary_search(pivots, w)) continue;
      for (std::size_t a = 0; a < actions_; ++a) {
        SparseRow difference = through_pivots(w, a);
        difference.push_back({w * actions_ + a, -1});
        system.equations.push_back({0, merged(std::move(difference))});
      }
    }
    return system;
  }

 private:
  // A branch is the action of the next summand. Each node is a vertex of a partial sum, and so
  // extends to a vertex of G.
  class Tree final : public SearchTree {
   public:
    explicit Tree(const SensorShape& shape) : shape_(shape) {}

    bool expand(std::vector<Branch>& branches) override {
      if (policy_.size() == shape_.summands_.size()) return true;
      for (const std::size_t a : shape_.vertices_.extensions(policy_))
        branches.push_back(static_cast<Branch>(a));
      return false;
    }
    void descend(Branch branch) override { policy_.push_back(branch); }
    void ascend() override { policy_.pop_back(); }

   private:
    const SensorShape& shape_;
    Indices policy_;
  };

  class Builder final : public VertexBuilder {
   public:
    explicit Builder(const SensorShape& shape) : shape_(shape) {}

    void build(BranchPath leaf, bool /*with_meaning*/, PackedVertex& vertex) override {
      vertex.entries.clear();
      std::size_t used = 0;
      for (std::size_t w = 0; w < shape_.states_; ++w) {
        const auto row = static_cast<std::ptrdiff_t>(vertex.entries.size());
        for (const auto& [k, weight] : shape_.sensor_[w]) {
          const std::size_t coordinate = w * shape_.actions_ + leaf[k];
          const auto at =
              std::ranges::lower_bound(vertex.entries.begin() + row, vertex.entries.end(),
                                       coordinate, {}, &PackedVertex::Entry::coordinate);
          if (at != vertex.entries.end() && at->coordinate == coordinate) {
            vertex.values[at->value] += weight;
          } else {
            vertex.entries.insert(at, {coordinate, used});
            next_value(vertex, used) = weight;
          }
        }
      }
      vertex.steps.clear();
      for (const auto& [s, k] : shape_.observed_) vertex.steps.push_back({s, leaf[k]});
    }

   private:
    const SensorShape& shape_;
  };

  std::size_t states_;
  std::size_t actions_;
  std::vector<Summand> summands_;
  /// [w], by summand.
  std::vector<SparseRow> sensor_;
  Indices basis_;
  /// Each observation that can occur, with its summand.
  std::vector<std::pair<std::size_t, std::size_t>> observed_;
  /// Learns as it is asked.
  mutable SumVertices vertices_{summands_};
};

}  // namespace

SharedShape sensor_shape(const Pomdp& model) { return std::make_shared<SensorShape>(model); }

}  // namespace pomgeo
