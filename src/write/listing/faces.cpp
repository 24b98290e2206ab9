// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>

#include <fmt/ranges.h>

#include <ostream>

#include "write/listing/text.hpp"

namespace pomgeo {
namespace {

// Millions of edges would take gigabytes as a Record.
void write_json_edges(std::ostream& out, const Record& heading, const std::vector<Edge>& edges) {
  out << listing::open_json(heading) << ",\n  \"edges\": [";
  for (const Edge& edge : edges)
    out << fmt::format("{}\n    [{}, {}]", &edge == edges.data() ? "" : ",", edge[0], edge[1]);
  out << "\n  ]\n}\n";
}

void write_text_edges(std::ostream& out, const Record& heading, const std::vector<Edge>& edges) {
  write_result(out, heading, {});
  const std::vector<Indices> neighbours = neighbour_lists(edges);
  if (!edges.empty()) out << "\nneighbours:\n";
  for (std::size_t v = 0; v < neighbours.size(); ++v)
    out << fmt::format("  v{}: v{}\n", v, fmt::join(neighbours[v], " v"));
}

}  // namespace

void write_faces(std::ostream& out, const Polytope& polytope,
                 const std::optional<std::vector<Integer>>& counts,
                 const std::optional<std::vector<Edge>>& edges, const ListingOptions& options) {
  if (options.format > ListingFormat::latex)
    throw InputError("faces are written as text, JSON or LaTeX");
  const bool is_json = options.format == ListingFormat::json;
  const bool is_latex = options.format == ListingFormat::latex;
  Record result = describe(polytope).append(options.context);
  if (counts) result.append(describe_f_vector(*counts));
  if (edges && !is_latex) {
    (is_json ? write_json_edges : write_text_edges)(out, result.add("edge_count", edges->size()),
                                                    *edges);
    return;
  }
  constexpr std::size_t most_typeset = 200'000;
  if (edges && edges->size() > most_typeset)
    throw InputError(fmt::format("{} edges are too many for LaTeX; the limit is {}", edges->size(),
                                 most_typeset));
  if (edges) result.append(describe_edges(*edges));
  write_result(out, result,
               {.format = is_json    ? ResultFormat::json
                          : is_latex ? ResultFormat::latex
                                     : ResultFormat::text,
                .standalone = options.standalone});
}

}  // namespace pomgeo
