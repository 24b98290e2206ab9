// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/classes.hpp>
#include <pomgeo/exact/scaled_vector.hpp>

#include <algorithm>

#include "polytope/flow/flow.hpp"
#include "polytope/shapes.hpp"

namespace pomgeo {
namespace {

class FlowShape final : public PolytopeShape {
 public:
  explicit FlowShape(Flow flow) : flow_(std::move(flow)), used_(flow_.graph.moves(), 1) {
    flow_.graph.finish();
    components_ = flow_.graph.keep_end_components(used_);
  }

  std::unique_ptr<SearchTree> tree() const override {
    return class_tree(flow_.graph, flow_.restarts());
  }
  std::unique_ptr<VertexBuilder> builder() const override { return flow_builder(flow_); }
  std::optional<LinearSystem> facets(const Deadline& deadline) const override {
    return flow_facets(flow_, deadline);
  }

  std::optional<Indices> support() const override {
    if (!flow_.is_circulation()) return std::nullopt;
    Indices edges;
    for (const StatePiece& piece : flow_.pieces)
      for (const std::size_t next : piece.actions) edges.push_back(piece.offset + next);
    return edges;
  }

  // The balance equations of an end component have one dependence, and the total is 1.
  std::size_t dimension() const override {
    std::size_t free = std::ranges::count(used_, 1) + components_.size();
    for (const Indices& members : components_) free -= members.size();
    return free - 1;
  }

  // If no policy can avoid any state, each choice of moves for each state is a face.
  std::optional<Indices> simplex_factors() const override {
    if (components_.size() > 1) return std::nullopt;
    Indices sizes;
    for (const std::size_t member : components_.front()) {
      const auto state = static_cast<Branch>(member);
      MoveSet rest = used_;
      flow_.graph.avoid(state, rest);
      if (std::ranges::find(rest, 1) != rest.end()) return std::nullopt;
      sizes.push_back(flow_.graph.count_moves(state, used_));
    }
    return sizes;
  }

  CountBounds count_bounds() const override {
    const MoveGraph& graph = flow_.graph;
    const bool is_complete =
        flow_.is_circulation() && graph.moves() == std::size_t{graph.states()} * graph.states();
    if (is_complete) return exactly(kirchhoff_vertex_count(graph.states()));
    if (const auto sizes = simplex_factors()) return exactly(product_of(*sizes));
    Integer most = 1;
    for (Branch state = 0; state < graph.states(); ++state)
      most *= graph.count_moves(state, used_) + 1;
    return {dimension() + 1, most};
  }

 private:
  static CountBounds exactly(const Integer& count) { return {count, count}; }

  Flow flow_;
  MoveSet used_;
  std::vector<Indices> components_;
};

void add_weighted_move(Flow& flow, const SparseRow& law) {
  Integer scale = 1;
  for (const SparseEntry& arc : law) scale = lcm(scale, arc.value.get_den());
  for (const SparseEntry& arc : law)
    flow.weights.emplace_back(scale / arc.value.get_den() * arc.value.get_num());
  flow.scales.push_back(scale);
  flow.graph.add_move(support_of(law));
}

void set_rewards(Flow& flow, const Vector& rewards) {
  ScaledVector whole = scaled(rewards);
  flow.rewards = std::move(whole.numerators);
  flow.reward_unit = ratio(1, whole.denominator);
  if (flow.restarts()) flow.reward_unit /= 1 - flow.discount;
}

}  // namespace

SharedShape circulation_shape(std::vector<Indices> successors) {
  Flow flow;
  const std::size_t states = successors.size();
  for (std::size_t w = 0; w < states; ++w) {
    for (const std::size_t& next : successors[w]) flow.graph.add_move({&next, 1});
    flow.graph.end_state();
    flow.pieces.push_back({w * states, states, std::move(successors[w])});
  }
  return std::make_shared<FlowShape>(std::move(flow));
}

SharedShape stationary_shape(const Pomdp& model, std::vector<StatePiece> pieces) {
  Flow flow;
  flow.pieces = std::move(pieces);
  flow.discount = model.discount();
  Vector rewards;
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    for (std::size_t corner = 0; corner < flow.pieces[w].corners(); ++corner) {
      SparseRow law;
      Rational& reward = rewards.emplace_back();
      for (const auto& [a, share] : flow.pieces[w].law_at(corner)) {
        append_scaled(law, model.transition(w, a), share * flow.discount);
        reward += share * model.reward(w, a);
      }
      law.push_back({model.state_count(), 1 - flow.discount});
      add_weighted_move(flow, merged(std::move(law)));
    }
    flow.graph.end_state();
  }
  if (model.is_discounted()) {
    add_weighted_move(flow, sparse(model.start()));
    flow.graph.end_state();
  }
  set_rewards(flow, rewards);
  return std::make_shared<FlowShape>(std::move(flow));
}

}  // namespace pomgeo
