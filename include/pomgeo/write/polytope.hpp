// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Listings of vertices, facets and faces. Vertices are numbered from 0.
#include <pomgeo/polytope/faces.hpp>
#include <pomgeo/polytope/listing.hpp>

#include <iosfwd>

namespace pomgeo {

enum class ListingFormat { text, json, latex, cdd, polymake, csv };

/// In the order of ListingFormat.
[[nodiscard]] const Names& listing_format_names();
/// @throws InputError for any other name.
[[nodiscard]] ListingFormat listing_format(std::string_view name);

struct ListingOptions {
  ListingFormat format = ListingFormat::text;
  /// For LaTeX, a whole document instead of a fragment.
  bool standalone = false;
  /// For LaTeX, each vertex as a matrix instead of a row of a table.
  bool matrices = false;
  /// 0 uses every core. The output is the same for any number.
  std::size_t threads = 0;
  /// More fields for the heading of text and JSON.
  Record context{};
};

/// "Xi", "J", "G_theta", ...
[[nodiscard]] Expression polytope_symbol(const PolytopeLabels& labels);

/// "p(w,a)", "p(w,w')" or "p(a|w)".
[[nodiscard]] Expression coordinate_name(const PolytopeLabels& labels, std::size_t coordinate);
[[nodiscard]] std::vector<Expression> coordinate_names(const PolytopeLabels& labels);

/// Its name, its criterion, the variables of a symbolic theta, and its dimension.
[[nodiscard]] Record describe(const Polytope& polytope);

/// `point`, as fractions or with a symbolic theta as expressions, and the vertex's meaning.
[[nodiscard]] Record describe(const Polytope& polytope, const Vertex& vertex);

/// `equations` and `facets` as relations between the named coordinates.
[[nodiscard]] Record describe(const Polytope& polytope, const LinearSystem& facets);

/// An integer that JSON readers cannot round: a count, or past 2^53 a fraction.
[[nodiscard]] Datum exact_count(const Integer& count);

/// `f_vector`.
[[nodiscard]] Record describe_f_vector(const std::vector<Integer>& counts);

/// `edge_count`, and `edges` as pairs or, for reading, `edge_graph` with each vertex's neighbours.
[[nodiscard]] Record describe_edges(const std::vector<Edge>& edges, bool as_neighbours);

/// Streams the selection in constant memory. Returns a note for each limit of the format's usual
/// readers that the listing passes.
/// @throws InputError, before any output, if it is too large or the format cannot hold it.
Names write_vertices(std::ostream& out, const Polytope& polytope, const Selection& selection,
                     const ListingOptions& options, const Deadline& deadline = {});

/// The f-vector or the edge graph, or both, as text, JSON or LaTeX.
void write_faces(std::ostream& out, const Polytope& polytope,
                 const std::optional<std::vector<Integer>>& counts,
                 const std::optional<std::vector<Edge>>& edges, const ListingOptions& options);

/// Returns notes as `write_vertices` does.
Names write_facets(std::ostream& out, const Polytope& polytope, const CompactFacets& facets,
                   const ListingOptions& options);

}  // namespace pomgeo
