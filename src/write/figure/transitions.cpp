// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/escape.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>
#include <sstream>

#include "write/figure/parts.hpp"

namespace pomgeo::figure {
namespace {

constexpr double arrow_text_size = 8;
constexpr double arrow_line_height = 9.5;

using Arrow = GraphSketch::Arrow;

Names arrow_lines(const Arrow& arrow) {
  Names lines;
  for (const auto& [probability, actions] : arrow.moves) {
    const std::string exact = probability.get_str();
    lines.push_back(actions);
    if (probability != 1)
      lines.back() += ": " + (exact.size() <= 7 ? exact : decimal(probability, 3));
  }
  return lines;
}

double arrow_width(const Arrow& arrow) { return 0.6 + 0.8 * arrow.weight; }

Point arrow_label_size(const Arrow& arrow) {
  double width = 0;
  for (const std::string& line : arrow_lines(arrow))
    width = std::max(width, width_of(line, arrow_text_size));
  return {width + 2, arrow_line_height * static_cast<double>(arrow.moves.size())};
}

// States that surely look alike share a colour.
std::vector<Colour> state_fills(const GraphSketch& graph) {
  std::vector<Colour> fills(graph.states.size(), paper);
  for (std::size_t i = 0; i < graph.alike.size(); ++i)
    for (const std::size_t w : graph.alike[i].second) fills[w] = blend(paper, nth_colour(i), 0.3);
  return fills;
}

// Graphviz is told only the sizes of the labels, in points, and of the nodes, in inches.
std::string blank_graph(const GraphSketch& graph) {
  std::string dot = "digraph {\nrankdir=LR; nodesep=0.14; ranksep=0.16; edge [arrowsize=0.55];\n";
  for (std::size_t w = 0; w < graph.states.size(); ++w)
    dot += fmt::format("{} [label=\"\", fixedsize=true, height=0.28, width={:.3f}];\n", w,
                       std::max(0.28, (1.15 * width_of(graph.states[w], 9) + 8) / 72));
  for (const Arrow& arrow : graph.arrows) {
    const Point size = arrow_label_size(arrow);
    dot += fmt::format(
        "{} -> {} [label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr><td "
        "width=\"{:.0f}\" height=\"{:.0f}\"></td></tr></table>>];\n",
        arrow.from, arrow.to, size.x + 2, size.y + 4);
  }
  return dot + "}\n";
}

Point read_inches(std::istream& in) {
  Point point;
  in >> point.x >> point.y;
  return 72 * point;
}

void draw_state(Scene& scene, std::istream& in, const GraphSketch& graph,
                const std::vector<Colour>& fills) {
  std::size_t w = 0;
  in >> w;
  const Point centre = read_inches(in);
  const Point half = 0.5 * read_inches(in);
  Points oval;
  for (int i = 0; i < 48; ++i) {
    const double angle = i * std::numbers::pi / 24;
    oval.push_back(centre + Point{half.x * std::cos(angle), half.y * std::sin(angle)});
  }
  scene.add(Area{{oval}, fills.at(w)});
  scene.add(closed_line(oval, {}));
  scene.add(Label{centre, graph.states[w]});
}

void draw_arrow(Scene& scene, const std::string& line, std::istream& in, const GraphSketch& graph) {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t count = 0;
  in >> from >> to >> count;
  const auto arrow = std::ranges::find_if(
      graph.arrows, [&](const Arrow& other) { return other.from == from && other.to == to; });
  if (!in || count < 4 || arrow == graph.arrows.end())
    throw InputError("Graphviz's layout cannot be read");
  Points curve(count);
  for (Point& point : curve) point = read_inches(in);
  const Colour colour = blend(ink, grey, 0.5);
  scene.add(Line{curve, {colour, arrow_width(*arrow)}, true});
  const Point step = curve.back() - curve[count - 2];
  const Point along = 1 / std::max(length_of(step), 1e-9) * step;
  const Point across = (1.6 + 0.6 * arrow_width(*arrow)) * Point{-along.y, along.x};
  scene.add(
      Area{{{curve.back() + across, curve.back() + 5.5 * along, curve.back() - across}}, colour});
  // The line ends in the label's place, a style and a colour.
  std::size_t start = line.size();
  for (int words = 0; words < 4; ++words) start = line.rfind(' ', start - 1);
  std::istringstream after_label(line.substr(start));
  Point at = read_inches(after_label);
  at.y += (arrow_label_size(*arrow).y - arrow_line_height) / 2;
  for (const std::string& text : arrow_lines(*arrow)) {
    scene.add(Label{at, text, Label::Align::centre, arrow_text_size});
    at.y -= arrow_line_height;
  }
}

}  // namespace

std::string to_dot(const GraphSketch& graph) {
  const std::vector<Colour> fills = state_fills(graph);
  std::string dot =
      "digraph transitions {\n  rankdir=LR;\n  node [style=filled];\n  edge [fontsize=11];\n";
  for (std::size_t w = 0; w < graph.states.size(); ++w)
    dot += fmt::format("  {} [label={}, fillcolor=\"#{:06x}\"];\n", w, dot_string(graph.states[w]),
                       fills[w]);
  for (const Arrow& arrow : graph.arrows) {
    Names lines;
    for (const std::string& line : arrow_lines(arrow)) lines.push_back(dot_string(line));
    dot += fmt::format("  {} -> {} [label={}, penwidth={:.2f}];\n", arrow.from, arrow.to,
                       fmt::join(lines, R"( + "\n" + )"), arrow_width(arrow) / 0.6);
  }
  return dot + "}\n";
}

Scene draw(const GraphSketch& graph, const Deadline& deadline) {
  constexpr std::size_t most_arrows = 250;
  if (graph.arrows.size() > most_arrows)
    throw InputError(spelt(fmt::format(
        "the graph has {} arrows, and a figure shows at most {}; --format dot has no limit",
        graph.arrows.size(), most_arrows)));
  const std::vector<Colour> fills = state_fills(graph);
  Scene scene{graph.under_policy ? "The transitions under a policy" : "The transitions"};
  std::istringstream layout(graphviz_layout(blank_graph(graph), deadline));
  for (std::string line, kind; std::getline(layout, line);) {
    std::istringstream in(line);
    in >> kind;
    if (kind == "node") draw_state(scene, in, graph, fills);
    if (kind == "edge") draw_arrow(scene, line, in, graph);
  }
  std::vector<LegendEntry> key;
  key.reserve(graph.alike.size());
  for (const auto& [observation, states] : graph.alike)
    key.push_back({"shows " + observation, Dot{{}, 4, fills[states.front()], Pen{}}});
  const Box box = scene.bounds();
  add_below(scene, legend(key, box.high.x - box.low.x));
  return scene;
}

}  // namespace pomgeo::figure
