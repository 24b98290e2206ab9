// SPDX-License-Identifier: GPL-3.0-or-later
// The commands `vertices`, `facets` and `faces`.
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/polytope.hpp>

#include <charconv>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/polytope_options.hpp"

namespace pomgeo::cli {
namespace {

struct ListingArguments {
  std::string name;
  PolytopeOptions polytope;
  CommonOptions common;
  double time_limit = 60;

  void declare(Command& command, const Names& formats) {
    command.choice("POLYTOPE", name, polytope_names(), "Which polytope");
    polytope.declare(command);
    common.declare(command, formats);
  }
  void declare_time_limit(Command& command) {
    command.option("--time-limit", time_limit, "Seconds after which to give up, with status 3");
  }
  [[nodiscard]] PolytopeKind kind() const { return polytope_kind(name); }
  [[nodiscard]] ListingOptions options(const Record& context, bool matrices = false) const {
    return {listing_format(common.format), common.standalone, matrices, common.threads,
            common.with_repairs(context)};
  }
};

struct VerticesArguments : ListingArguments {
  bool count = false;
  bool all = false;
  bool matrices = false;
  std::string shard = "1/1";
  std::optional<std::size_t> limit;

  [[nodiscard]] Selection selection() const {
    Selection chosen{0, 0, limit, all};
    const char* end = shard.data() + shard.size();
    const char* slash = std::from_chars(shard.data(), end, chosen.shard).ptr;
    if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, chosen.shards).ptr != end)
      throw InputError("--shard: \"" + shard + "\" is not of the form I/N, such as 2/8");
    return chosen;
  }
};

void print_listing_notes(const Names& notes) {
  for (const std::string& note : notes) std::cerr << "pomgeo: note: " << note << '\n';
}

Integer counted_vertices(const VerticesArguments& arguments) {
  const Selection selection = arguments.selection();
  const bool is_whole = selection.shard == 1 && selection.shards == 1 && !selection.limit;
  if (arguments.polytope.needs_no_model(arguments.kind()) && is_whole)
    return kirchhoff_vertex_count(*arguments.polytope.states);
  return count_vertices(arguments.polytope.choose(arguments.kind()).polytope, selection);
}

Exit run_vertices(const VerticesArguments& arguments) {
  if (arguments.count) {
    const Integer count = counted_vertices(arguments);
    if (arguments.common.format == "json")
      arguments.common.write({{"count", exact_count(count)}});
    else if (arguments.common.format == "latex" && arguments.common.standalone)
      arguments.common.write({{"vertices", count}});
    else
      arguments.common.write([&](std::ostream& out) { out << count << '\n'; });
    return Exit::done;
  }
  const auto chosen = arguments.polytope.choose(arguments.kind());
  Names notes;
  arguments.common.write([&](std::ostream& out) {
    notes = write_vertices(out, chosen.polytope, arguments.selection(),
                           arguments.options(chosen.context, arguments.matrices));
  });
  print_listing_notes(notes);
  return Exit::done;
}

Exit run_facets(const ListingArguments& arguments) {
  const auto chosen = arguments.polytope.choose(arguments.kind());
  require_writable_coordinates(chosen.polytope.labels().coordinates());
  const CompactFacets facets = chosen.polytope.compact_facets(Deadline(arguments.time_limit));
  Names notes;
  arguments.common.write([&](std::ostream& out) {
    notes = write_facets(out, chosen.polytope, facets, arguments.options(chosen.context));
  });
  print_listing_notes(notes);
  return Exit::done;
}

Exit run_faces(const ListingArguments& arguments, bool only_edges) {
  constexpr std::size_t most_drawn_unasked = 500;
  const auto chosen = arguments.polytope.choose(arguments.kind());
  const Deadline deadline(arguments.time_limit);
  std::optional<std::vector<Integer>> counts;
  std::optional<std::vector<Edge>> edges;
  if (!only_edges) counts = f_vector(chosen.polytope, arguments.common.threads, deadline);
  if (!counts || counts->empty() || counts->front() <= most_drawn_unasked)
    edges = edge_graph(chosen.polytope, deadline);
  else
    std::cerr << "pomgeo: note: the edge graph is large; --edges lists it\n";
  arguments.common.write([&](std::ostream& out) {
    write_faces(out, chosen.polytope, counts, edges, arguments.options(chosen.context));
  });
  return Exit::done;
}

}  // namespace

void add_vertices(Command& root) {
  Command command = root.subcommand("vertices", "List the vertices of a polytope",
                                    "pomgeo vertices j data/example4.json");
  const auto arguments = std::make_shared<VerticesArguments>();
  arguments->declare(command, listing_format_names());
  command.flag("--count", arguments->count, "Print only the number of vertices")
      .option("--limit", arguments->limit, "List only the first N")
      .option("--shard", arguments->shard, "I/N lists part I of N disjoint parts")
      .flag("--all", arguments->all, "Go ahead even with more than a billion vertices")
      .flag("--matrices", arguments->matrices, "For LaTeX, matrices instead of a table")
      .run([arguments] { return run_vertices(*arguments); });
}

void add_facets(Command& root) {
  Command command = root.subcommand("facets", "List the affine hull and the facets of a polytope",
                                    "pomgeo facets kirchhoff --states 3");
  const auto arguments = std::make_shared<ListingArguments>();
  arguments->declare(command, listing_format_names());
  arguments->declare_time_limit(command);
  command.run([arguments] { return run_facets(*arguments); });
}

void add_faces(Command& root) {
  Command command = root.subcommand("faces", "Find the f-vector and the edge graph of a polytope",
                                    "pomgeo faces g data/prop9-hexagon.json");
  const auto arguments = std::make_shared<ListingArguments>();
  const auto only_edges = std::make_shared<bool>();
  arguments->declare(command, {"text", "json", "latex"});
  arguments->declare_time_limit(command);
  command.flag("--edges", *only_edges, "Only the edge graph, even above 500 vertices")
      .run([arguments, only_edges] { return run_faces(*arguments, *only_edges); });
}

}  // namespace pomgeo::cli
