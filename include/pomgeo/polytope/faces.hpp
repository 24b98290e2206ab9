// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/polytope/polytope.hpp>

#include <array>

namespace pomgeo {

/// Two vertices by their places in the listing, counted from 0, the lesser first.
using Edge = std::array<std::size_t, 2>;

/// The results of `f_vector` and `edge_graph`, as far as they were asked for.
struct FoundFaces {
  std::optional<std::vector<Integer>> counts;
  std::optional<std::vector<Edge>> edges;
};

/// [k] is the number of faces of dimension k, for k below the polytope's dimension.
/// A product of simplices takes a formula; otherwise each face is visited once.
/// @throws InputError if there are far too many, and Stopped at the deadline.
[[nodiscard]] std::vector<Integer> f_vector(const Polytope& polytope, std::size_t threads = 0,
                                            const Deadline& deadline = {});

/// In lexicographic order.
/// @throws InputError if there are far too many vertices or edges, and Stopped at the deadline.
[[nodiscard]] std::vector<Edge> edge_graph(const Polytope& polytope, const Deadline& deadline = {});

/// [v] lists the neighbours of vertex v. Empty for a point.
[[nodiscard]] std::vector<Indices> neighbour_lists(const std::vector<Edge>& edges);

}  // namespace pomgeo
