// SPDX-License-Identifier: GPL-3.0-or-later
#include "polytope/flow/move_graph.hpp"

#include <pomgeo/chain/classes.hpp>

#include <algorithm>

namespace pomgeo {

void MoveGraph::add_move(std::span<const std::size_t> successors) {
  owner_.push_back(states());
  for (const std::size_t next : successors) heads_.push_back(static_cast<Branch>(next));
  first_arc_.push_back(heads_.size());
}

void MoveGraph::end_state() { first_move_.push_back(moves()); }

void MoveGraph::finish() {
  entering_.resize(states());
  for (Branch move = 0; move < moves(); ++move)
    for (const Branch next : successors(move)) entering_[next].push_back(move);
}

std::size_t MoveGraph::count_moves(Branch state, const MoveSet& alive) const {
  return std::count(alive.begin() + first_move(state), alive.begin() + first_move(state + 1), 1);
}

void MoveGraph::avoid(Branch state, MoveSet& alive) const {
  std::vector<Branch> doomed{state};
  while (!doomed.empty()) {
    const Branch target = doomed.back();
    doomed.pop_back();
    for (const Branch move : entering(target)) {
      if (alive[move] == 0) continue;
      alive[move] = 0;
      if (count_moves(owner(move), alive) == 0) doomed.push_back(owner(move));
    }
  }
}

std::vector<Indices> MoveGraph::keep_end_components(MoveSet& alive) const {
  for (;;) {
    Graph graph(states());
    Indices linked_from(states(), SIZE_MAX);
    for (Branch move = 0; move < moves(); ++move) {
      if (alive[move] == 0) continue;
      for (const Branch next : successors(move))
        if (std::exchange(linked_from[next], owner(move)) != owner(move))
          graph[owner(move)].push_back(next);
    }
    std::vector<Indices> components = strong_components(graph);
    Indices component_of(states());
    for (std::size_t i = 0; i < components.size(); ++i)
      for (const std::size_t state : components[i]) component_of[state] = i;
    bool stable = true;
    for (Branch move = 0; move < moves(); ++move) {
      const auto stays = [&](Branch to) { return component_of[to] == component_of[owner(move)]; };
      if (alive[move] == 0 || std::ranges::all_of(successors(move), stays)) continue;
      alive[move] = 0;
      stable = false;
      if (count_moves(owner(move), alive) == 0) avoid(owner(move), alive);
    }
    if (!stable) continue;
    std::erase_if(components, [&](const Indices& members) { return graph[members[0]].empty(); });
    return components;
  }
}

}  // namespace pomgeo
