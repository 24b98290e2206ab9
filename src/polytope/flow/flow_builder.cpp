// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/markov_chain.hpp>

#include "polytope/flow/elimination.hpp"

namespace pomgeo {
namespace {

class FlowBuilder final : public VertexBuilder {
 public:
  explicit FlowBuilder(const Flow& flow) : flow_(flow), place_(flow.graph.states(), absent) {}

  void build(BranchPath leaf, bool with_meaning, PackedVertex& vertex) override {
    const BranchPath moves = leaf.subspan(1);
    for (std::size_t i = 0; i < moves.size(); ++i) place_[flow_.graph.owner(moves[i])] = i;
    if (vertex.values.size() < moves.size()) vertex.values.resize(moves.size());
    const bool with_reward = with_meaning && !flow_.rewards.empty();
    if (flow_.graph.is_deterministic() && !flow_.restarts())
      weigh_cycle(moves, with_reward, vertex);
    else
      weigh_class(moves, with_reward, vertex);
    if (with_meaning) find_steps(moves, vertex.steps);
    place_entries(moves, vertex);
  }

 private:
  static constexpr std::size_t absent = SIZE_MAX;
  /// Beyond this many states, a fresh p-adic solve beats elimination, and needs less memory.
  static constexpr std::size_t most_eliminated = 32;

  void weigh_cycle(BranchPath moves, bool with_reward, PackedVertex& vertex) {
    equal_masses_ = true;
    mpq_set_ui(vertex.values[0].get_mpq_t(), 1, moves.size());
    if (!with_reward) return;
    earned_ = 0;
    for (const Branch move : moves) earned_ += flow_.rewards[move];
    vertex.reward = vertex.values[0] * flow_.reward_unit * earned_;
  }

  void weigh_class(BranchPath moves, bool with_reward, PackedVertex& vertex) {
    if (moves.size() > most_eliminated) {
      const std::vector<Integer> masses = solve_afresh(moves);
      normalise<Integer>(moves, masses, with_reward, vertex);
      return;
    }
    const std::optional<naturals::Double> bound = total_bound(moves);
    if (!bound)
      normalise(moves, started(large_).masses(moves), with_reward, vertex);
    else if (*bound > UINT64_MAX)
      normalise(moves, started(double_).masses(moves), with_reward, vertex);
    else
      normalise(moves, started(single_).masses(moves), with_reward, vertex);
  }

  template <class Number>
  Elimination<Number>& started(std::optional<Elimination<Number>>& elimination) const {
    return elimination ? *elimination : elimination.emplace(flow_);
  }

  // Bounds the sum of the masses and every number on the way, unless it is beyond two words.
  [[nodiscard]] std::optional<naturals::Double> total_bound(BranchPath moves) const {
    naturals::Double bound = moves.size();
    for (const Branch move : moves) {
      const Integer& scale = flow_.scales[move];
      naturals::Double factor = 0;
      naturals::assign(factor, scale);
      if (mpz_size(scale.get_mpz_t()) > 2 || __builtin_mul_overflow(bound, factor, &bound))
        return std::nullopt;
    }
    return bound;
  }

  [[nodiscard]] std::vector<Integer> solve_afresh(BranchPath moves) const {
    Chain chain;
    for (const Branch move : moves) {
      SparseRow law;
      for (const Branch next : flow_.graph.successors(move))
        law.push_back({place_[next], flow_.probability(move, law.size())});
      chain.push_back(merged(std::move(law)));
    }
    return scaled(stationary_law(chain, first_indices(chain.size()))).numerators;
  }

  template <class Number>
  void normalise(BranchPath moves, std::span<const Number> masses, bool with_reward,
                 PackedVertex& vertex) {
    const std::size_t first = flow_.restarts() ? 1 : 0;
    Number total = 0;
    for (const Number& mass : masses.subspan(first)) total += mass;
    naturals::reduce_all(masses.subspan(first), total, &vertex.values[first]);
    if (!with_reward) return;
    earned_ = 0;
    for (std::size_t i = first; i < moves.size(); ++i) {
      naturals::assign(scratch_, masses[i]);
      naturals::add_product(earned_, scratch_, flow_.rewards[moves[i]]);
    }
    naturals::assign(scratch_, total);
    vertex.reward.get_num() = earned_ * flow_.reward_unit.get_num();
    vertex.reward.get_den() = scratch_ * flow_.reward_unit.get_den();
    vertex.reward.canonicalize();
  }

  void find_steps(BranchPath moves, std::vector<Step>& steps) const {
    steps.clear();
    for (const Branch move : moves) {
      if (flow_.is_restart(move)) continue;
      const Branch state = flow_.graph.owner(move);
      steps.push_back({state, flow_.pieces[state].action_at(flow_.corner(move))});
    }
    if (!flow_.rewards.empty()) std::ranges::sort(steps, {}, &Step::from);
  }

  // Spreads each state's mass over its row, and forgets the places.
  void place_entries(BranchPath moves, PackedVertex& vertex) {
    vertex.entries.clear();
    std::size_t used = moves.size();
    for (std::size_t w = 0; w < flow_.pieces.size(); ++w) {
      const std::size_t i = std::exchange(place_[w], absent);
      if (i == absent) continue;
      const StatePiece& piece = flow_.pieces[w];
      const std::size_t mass = equal_masses_ ? 0 : i;
      if (piece.fixed.empty()) {
        vertex.entries.push_back({piece.offset + piece.actions[flow_.corner(moves[i])], mass});
        continue;
      }
      for (const auto& [a, share] : law_of(moves[i])) {
        vertex.entries.push_back({piece.offset + a, used});
        Rational& value = next_value(vertex, used);
        value = share * vertex.values[mass];
      }
    }
  }

  const SparseRow& law_of(Branch move) {
    laws_.resize(flow_.graph.moves());
    if (laws_[move].empty())
      laws_[move] = flow_.pieces[flow_.graph.owner(move)].law_at(flow_.corner(move));
    return laws_[move];
  }

  const Flow& flow_;
  /// [state] is its place among the moves of the leaf.
  Indices place_;
  bool equal_masses_ = false;
  std::optional<Elimination<naturals::Single>> single_;
  std::optional<Elimination<naturals::Double>> double_;
  std::optional<Elimination<Integer>> large_;
  std::vector<SparseRow> laws_;
  Integer earned_;
  Integer scratch_;
};

}  // namespace

std::unique_ptr<VertexBuilder> flow_builder(const Flow& flow) {
  return std::make_unique<FlowBuilder>(flow);
}

}  // namespace pomgeo
