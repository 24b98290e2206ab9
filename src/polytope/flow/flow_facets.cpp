// SPDX-License-Identifier: GPL-3.0-or-later
// A face is a set of moves that is a union of end components. So each facet is found by banning
// one move and seeing which others are lost with it, and no vertex is needed.
#include <algorithm>

#include "polytope/flow/flow.hpp"

namespace pomgeo {
namespace {

// Whether the move's state reaches each of its successors by other moves, and has one. Its
// component then stays strongly connected without it.
bool has_detour(const MoveGraph& graph, const MoveSet& alive, Branch banned) {
  const std::span<const Branch> targets = graph.successors(banned);
  std::size_t missing = targets.size();
  std::vector<bool> seen(graph.states());
  std::vector<Branch> frontier{graph.owner(banned)};
  for (std::size_t i = 0; i < frontier.size(); ++i) {
    const Branch state = frontier[i];
    for (Branch move = graph.first_move(state); move < graph.first_move(state + 1); ++move) {
      if (alive[move] == 0 || move == banned) continue;
      for (const Branch next : graph.successors(move)) {
        if (seen[next]) continue;
        seen[next] = true;
        frontier.push_back(next);
        if (std::ranges::binary_search(targets, next) && --missing == 0) return true;
      }
    }
  }
  return false;
}

// The moves that vanish wherever `banned` does, itself included, in increasing order.
std::vector<Branch> lost_with(const MoveGraph& graph, const MoveSet& alive, Branch banned) {
  if (has_detour(graph, alive, banned)) return {banned};
  MoveSet rest = alive;
  rest[banned] = 0;
  graph.keep_end_components(rest);
  std::vector<Branch> lost;
  for (Branch move = 0; move < graph.moves(); ++move)
    if (alive[move] != rest[move]) lost.push_back(move);
  return lost;
}

// One move for each maximal proper face that is not empty.
std::vector<Branch> facet_moves(const MoveGraph& graph, const MoveSet& alive,
                                const Deadline& deadline) {
  // Along a corridor each move loses all the others, so the lists are found twice, and not kept.
  Indices lost_counts(graph.moves());
  std::vector<Branch> facets;
  const auto all = static_cast<std::size_t>(std::ranges::count(alive, 1));
  for (Branch move = 0; move < graph.moves(); ++move) {
    deadline.check();
    if (alive[move] == 0) continue;
    const std::vector<Branch> lost = lost_with(graph, alive, move);
    lost_counts[move] = lost.size();
    if (lost.front() == move && lost.size() < all) facets.push_back(move);
  }
  std::erase_if(facets, [&](Branch move) {
    deadline.check();
    const auto other_face = [&](Branch other) { return lost_counts[other] != lost_counts[move]; };
    return lost_counts[move] > 1 && std::ranges::any_of(lost_with(graph, alive, move), other_face);
  });
  return facets;
}

// The mass of a move, as a function of the coordinates.
AffineForm mass_of(const Flow& flow, Branch move) {
  if (flow.is_restart(move)) return {1 - flow.discount, {}};
  return {0, flow.pieces[flow.graph.owner(move)].weight_of(flow.corner(move))};
}

void add_multiple(AffineForm& sum, const AffineForm& form, const Rational& factor) {
  sum.constant += factor * form.constant;
  append_scaled(sum.linear, form.linear, factor);
}

}  // namespace

LinearSystem flow_facets(const Flow& flow, const Deadline& deadline) {
  const MoveGraph& graph = flow.graph;
  MoveSet alive(graph.moves(), 1);
  const std::vector<Indices> components = graph.keep_end_components(alive);
  LinearSystem system{flow.pieces.size() * flow.pieces.front().width};
  if (!flow.is_circulation())
    for (const StatePiece& piece : flow.pieces) piece.add_span_equations(system.equations);

  std::vector<AffineForm> balance(graph.states());
  AffineForm total{-1, {}};
  for (Branch move = 0; move < graph.moves(); ++move) {
    const AffineForm mass = mass_of(flow, move);
    if (alive[move] == 0) {
      system.equations.push_back(mass);
      continue;
    }
    add_multiple(total, mass, 1);
    add_multiple(balance[graph.owner(move)], mass, 1);
    for (std::size_t i = 0; i < graph.successors(move).size(); ++i)
      add_multiple(balance[graph.successors(move)[i]], mass, -flow.probability(move, i));
  }
  // The last state's balance follows from the others. With a restart, so does the total.
  for (const Indices& members : components)
    for (const std::size_t state : std::span(members).first(members.size() - 1))
      system.equations.push_back(std::move(balance[state]));
  if (!flow.restarts()) system.equations.push_back(std::move(total));
  for (AffineForm& equation : system.equations)
    equation.linear = merged(std::move(equation.linear));

  for (const Branch move : facet_moves(graph, alive, deadline))
    system.inequalities.push_back(mass_of(flow, move));
  return system;
}

}  // namespace pomgeo
