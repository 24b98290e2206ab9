// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/plots.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <sstream>

#include "write/figure/graphviz.hpp"
#include "write/figure/parts.hpp"

namespace pomgeo::figure {
namespace {

constexpr double arrow_text_size = 8;
constexpr double arrow_line_height = 9.5;

// All moves from one state to another.
struct TransitionArrow {
  std::size_t from = 0;
  std::size_t to = 0;
  /// Each a list of actions, with the probability that they share.
  Names lines;
  double width = 0.6;
};

struct TransitionGraph {
  std::vector<TransitionArrow> arrows;
  /// [w]: states that surely look alike share a colour.
  std::vector<Colour> fills;
  std::vector<LegendEntry> key;
};

std::string probability_text(const Rational& x) {
  const std::string exact = x.get_str();
  return exact.size() <= 7 ? exact : decimal(x, 3);
}

// With a policy, a probability is that of choosing the action and then arriving.
void add_arrows(TransitionGraph& graph, const Pomdp& model, std::size_t w, const Vector* shares) {
  std::map<std::size_t, std::map<Rational, Names, std::greater<>>> by_target;
  for (const std::size_t a : model.actions_in(w))
    for (const auto& [next, probability] : model.transition(w, a))
      if (shares == nullptr || (*shares)[a] != 0)
        by_target[next][shares == nullptr ? probability : probability * (*shares)[a]].push_back(
            model.actions()[a]);
  for (const auto& [next, by_probability] : by_target) {
    TransitionArrow& arrow = graph.arrows.emplace_back(TransitionArrow{w, next, {}});
    for (const auto& [probability, actions] : by_probability) {
      const bool all =
          actions.size() > 2 && actions.size() == model.action_count() && shares == nullptr;
      std::string line = all ? "any" : fmt::to_string(fmt::join(actions, ", "));
      arrow.lines.push_back(probability == 1 ? line : line + ": " + probability_text(probability));
      if (shares != nullptr)
        arrow.width += 0.8 * probability.get_d() * static_cast<double>(actions.size());
    }
  }
}

TransitionGraph transition_graph(const Pomdp& model, const std::optional<Policy>& policy) {
  TransitionGraph graph{{}, std::vector<Colour>(model.state_count(), paper), {}};
  const Matrix shares = policy ? state_policy(model, *policy) : Matrix{};
  for (std::size_t w = 0; w < model.state_count(); ++w)
    add_arrows(graph, model, w, policy ? &shares[w] : nullptr);
  for (const std::size_t s : model.ambiguous_observations()) {
    const SparseRow& behind = model.states_behind(s);
    if (std::ranges::count(behind, 1, &SparseEntry::value) < 2) continue;
    const Colour fill = blend(paper, nth_colour(graph.key.size()), 0.3);
    for (const auto& [w, probability] : behind)
      if (probability == 1) graph.fills[w] = fill;
    graph.key.push_back({"shows " + model.observations()[s], Dot{{}, 4, fill, Pen{}}});
  }
  return graph;
}

Point arrow_label_size(const TransitionArrow& arrow) {
  double width = 0;
  for (const std::string& line : arrow.lines)
    width = std::max(width, width_of(line, arrow_text_size));
  return {width + 2, arrow_line_height * static_cast<double>(arrow.lines.size())};
}

// Graphviz is told only the sizes of the labels, in points, and of the nodes, in inches.
std::string blank_graph(const Pomdp& model, const TransitionGraph& graph) {
  std::string dot = "digraph {\nrankdir=LR; nodesep=0.14; ranksep=0.16; edge [arrowsize=0.55];\n";
  for (std::size_t w = 0; w < model.state_count(); ++w)
    dot += fmt::format("{} [label=\"\", fixedsize=true, height=0.28, width={:.3f}];\n", w,
                       std::max(0.28, (1.15 * width_of(model.states()[w], 9) + 8) / 72));
  for (const TransitionArrow& arrow : graph.arrows) {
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

void draw_state(Scene& scene, std::istream& in, const Pomdp& model, const TransitionGraph& graph) {
  std::size_t w = 0;
  in >> w;
  const Point centre = read_inches(in);
  const Point half = 0.5 * read_inches(in);
  Points oval;
  for (int i = 0; i < 48; ++i) {
    const double angle = i * std::numbers::pi / 24;
    oval.push_back(centre + Point{half.x * std::cos(angle), half.y * std::sin(angle)});
  }
  scene.add(Area{{oval}, graph.fills.at(w)});
  scene.add(closed_line(oval, {}));
  scene.add(Label{centre, model.states()[w]});
}

void draw_arrow(Scene& scene, const std::string& line, std::istream& in,
                const TransitionGraph& graph) {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t count = 0;
  in >> from >> to >> count;
  const auto arrow = std::ranges::find_if(graph.arrows, [&](const TransitionArrow& other) {
    return other.from == from && other.to == to;
  });
  if (!in || count < 4 || arrow == graph.arrows.end())
    throw InputError("Graphviz's layout cannot be read");
  Points curve(count);
  for (Point& point : curve) point = read_inches(in);
  const Colour colour = blend(ink, grey, 0.5);
  scene.add(Line{curve, {colour, arrow->width}, true});
  const Point step = curve.back() - curve[count - 2];
  const Point along = 1 / std::max(length_of(step), 1e-9) * step;
  const Point across = (1.6 + 0.6 * arrow->width) * Point{-along.y, along.x};
  scene.add(
      Area{{{curve.back() + across, curve.back() + 5.5 * along, curve.back() - across}}, colour});
  // The line ends in the label's place, a style and a colour.
  std::size_t start = line.size();
  for (int words = 0; words < 4; ++words) start = line.rfind(' ', start - 1);
  std::istringstream after_label(line.substr(start));
  Point at = read_inches(after_label);
  at.y += (arrow_label_size(*arrow).y - arrow_line_height) / 2;
  for (const std::string& text : arrow->lines) {
    scene.add(Label{at, text, Label::Align::centre, arrow_text_size});
    at.y -= arrow_line_height;
  }
}

}  // namespace

std::string transition_dot(const Pomdp& model, const std::optional<Policy>& policy) {
  const TransitionGraph graph = transition_graph(model, policy);
  std::string dot =
      "digraph transitions {\n  rankdir=LR;\n  node [style=filled];\n  edge [fontsize=11];\n";
  for (std::size_t w = 0; w < model.state_count(); ++w)
    dot += fmt::format("  {} [label={}, fillcolor=\"#{:06x}\"];\n", w,
                       dot_string(model.states()[w]), graph.fills[w]);
  for (const TransitionArrow& arrow : graph.arrows) {
    Names lines;
    for (const std::string& line : arrow.lines) lines.push_back(dot_string(line));
    dot += fmt::format("  {} -> {} [label={}, penwidth={:.2f}];\n", arrow.from, arrow.to,
                       fmt::join(lines, R"( + "\n" + )"), arrow.width / 0.6);
  }
  return dot + "}\n";
}

Scene plot_transitions(const Pomdp& model, const std::optional<Policy>& policy,
                       const Deadline& deadline) {
  constexpr std::size_t most_arrows = 250;
  const TransitionGraph graph = transition_graph(model, policy);
  if (graph.arrows.size() > most_arrows)
    throw InputError(fmt::format(
        "the graph has {} arrows, and a figure shows at most {}; --format dot has no limit",
        graph.arrows.size(), most_arrows));
  Scene scene{policy ? "The transitions under a policy" : "The transitions"};
  std::istringstream layout(graphviz_layout(blank_graph(model, graph), deadline));
  for (std::string line, kind; std::getline(layout, line);) {
    std::istringstream in(line);
    in >> kind;
    if (kind == "node") draw_state(scene, in, model, graph);
    if (kind == "edge") draw_arrow(scene, line, in, graph);
  }
  const Box box = scene.bounds();
  add_below(scene, legend(graph.key, box.high.x - box.low.x));
  return scene;
}

}  // namespace pomgeo::figure
