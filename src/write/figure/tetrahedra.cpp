// SPDX-License-Identifier: GPL-3.0-or-later
// The figures of distributions on four points: Figures 2 and 5.
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/polytope/listing.hpp>
#include <pomgeo/write/plots.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "write/figure/space.hpp"

namespace pomgeo::figure {
namespace {

constexpr Pen frame_pen{grey, 0.5};

Solid solid_of(const Polytope& polytope) { return Solid(points_of(list_vertices(polytope))); }

Vector mixture_of(const Vector& from, const Vector& to, const Rational& share) {
  Vector point(from.size());
  for (std::size_t i = 0; i < point.size(); ++i) point[i] = from[i] + share * (to[i] - from[i]);
  return point;
}

// The simplex of the 2 x 2 matrices that are distributions.
class Tetrahedron {
 public:
  explicit Tetrahedron(const std::vector<Solid>& inner)
      : solid_({{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}), view(solid_, 150, inner) {
    draw_solid(scene, view, solid_, {frame_pen});
  }

  /// Names each corner by its row and its column.
  void label(const Names& rows, const Names& columns) {
    const Points corners = view(solid_.vertices);
    LabelPlacer placer(scene);
    for (std::size_t i = 0; i < corners.size(); ++i)
      placer.place({"", {Label{{}, "(" + rows[i / 2] + ", " + columns[i % 2] + ")"}}}, corners[i],
                   centre_of(corners));
  }

 private:
  Solid solid_;

 public:
  View view;
  Scene scene;
};

Words simplex_words(const std::string& text, const std::string& latex) {
  return sign("Δ", "\\Delta") + subscript(text, latex);
}

// p(w) g(a|w)
Vector joint_law(const Vector& marginal, const Vector& g) {
  return {marginal[0] * g[0], marginal[0] * g[1], marginal[1] * g[2], marginal[1] * g[3]};
}

// The points of J with these conditionals: one, or the ends of a segment.
Matrix feasible_with(const Pomdp& model, const Vector& g) {
  const Chain chain = state_policy_chain(model, {{g[0], g[1]}, {g[2], g[3]}}).chain;
  Matrix laws = model.is_discounted() ? Matrix{occupancy(chain, model.start(), model.discount())}
                                      : stationary_laws(chain);
  for (Vector& law : laws) law = joint_law(law, g);
  return laws;
}

// Once round the boundary of G, or along it if it is a segment.
std::vector<std::pair<Vector, Vector>> boundary_of(const Solid& g) {
  if (g.dimension < 2) return {{g.vertices.front(), g.vertices.back()}};
  const Indices& cycle = g.polygons.front();
  std::vector<std::pair<Vector, Vector>> sides;
  sides.reserve(cycle.size());
  for (std::size_t i = 0; i < cycle.size(); ++i)
    sides.emplace_back(g.vertices[cycle[i]], g.vertices[cycle[(i + 1) % cycle.size()]]);
  return sides;
}

// F has a segment for each conditional in G, so the sides of G give the surfaces that bound it.
void draw_representable(Tetrahedron& panel, const Solid& g) {
  const std::size_t strips = g.dimension < 2 ? 12 : 3;
  const Pen pen{blend(paper, orange, 0.85), 0.4};
  for (const auto& side : boundary_of(g)) {
    const auto at = [&](const Rational& share, const Rational& mass) {
      return panel.view(joint_law({mass, 1 - mass}, mixture_of(side.first, side.second, share)));
    };
    // A twisted strip is covered by small patches, so that its folds come out darker.
    for (std::size_t i = 0; i < strips && g.dimension > 0; ++i) {
      const Rational low = ratio(i, strips);
      const Rational high = ratio(i + 1, strips);
      panel.scene.add(Area{{{at(low, 0), at(low, 1), at(high, 1), at(high, 0)}},
                           orange,
                           g.dimension < 2 ? 0.16 : 0.08});
      if (g.dimension < 2)
        for (const Rational& mass : {low, high})
          panel.scene.add(Line{{at(0, mass), at(1, mass)}, pen});
    }
    for (std::size_t i = 0; i <= strips; ++i)
      panel.scene.add(Line{{at(ratio(i, strips), 0), at(ratio(i, strips), 1)}, pen});
  }
}

void draw_feasible(Tetrahedron& panel, const Pomdp& model, const Solid& g) {
  constexpr std::size_t steps = 48;
  const Pen pen{vermilion, 1.8};
  const Rational nudge = ratio(1, 1'000'000'000);
  Points outline;
  for (const auto& [from, to] : boundary_of(g)) {
    // Where both states absorb, the law jumps, along a segment that is feasible as a whole.
    for (std::size_t i = 0; i <= steps; ++i) {
      const Rational share = ratio(i, steps);
      const Points laws = panel.view(feasible_with(model, mixture_of(from, to, share)));
      if (laws.size() > 1) panel.scene.add(Line{laws, pen});
      const Rational inner = std::clamp(share, nudge, Rational(1 - nudge));
      outline.push_back(panel.view(feasible_with(model, mixture_of(from, to, inner)).front()));
    }
  }
  if (g.dimension == 2) panel.scene.add(Area{{outline}, vermilion, 0.35});
  panel.scene.add(g.dimension == 2 ? closed_line(outline, pen) : Line{outline, pen});
  for (const Vector& vertex : g.vertices)
    for (const Point end : panel.view(feasible_with(model, vertex)))
      panel.scene.add(Dot{end, 2, vermilion});
}

Scene frequency_panel(const Pomdp& model) {
  const Solid j = solid_of(Polytope::j(model));
  const Solid g = solid_of(Polytope::g(model));
  Tetrahedron panel({j});
  draw_representable(panel, g);
  draw_solid(panel.scene, panel.view, j, {{blue, 0.9}, 0.22});
  draw_feasible(panel, model, g);
  panel.label(model.states(), model.actions());
  add_below(
      panel.scene,
      legend({{simplex_words("W×A", "W\\times A"), Line{{}, frame_pen}},
              {letter("F"), Area{{}, orange, 0.16}},
              {letter("J"), Area{{}, blue, 0.22}},
              {letter("F") + sign(" ∩ ", "{}\\cap{}") + letter("J"), Line{{}, {vermilion, 1.8}}}},
             220));
  return panel.scene;
}

Scene kirchhoff_panel(const Pomdp& model) {
  Matrix images;
  for (std::size_t w = 0; w < 2; ++w) {
    for (const std::size_t a : model.actions_in(w)) {
      Vector& image = images.emplace_back(4);
      for (const auto& [next, probability] : model.transition(w, a))
        image[2 * w + next] = probability;
    }
  }
  const Solid image(extreme_points(images));
  const Solid xi = solid_of(Polytope::kirchhoff(2));
  Tetrahedron panel({xi, image});
  draw_solid(panel.scene, panel.view, image, {{green, 0.9}, 0.16});
  draw_solid(panel.scene, panel.view, xi, {{blue, 0.9}, 0.22});
  // Their intersection is the image of J, and shows how the two pass through each other.
  LinearSystem both = convex_hull(image.vertices);
  both.equations.push_back({0, {{1, 1}, {2, -1}}});
  draw_solid(panel.scene, panel.view, Solid(enumerate_vertices(both)), {{ink, 1.1}, 0.2});
  panel.label(model.states(), model.states());
  const Words map = letter("f") + subscript("α", "\\alpha");
  add_below(panel.scene,
            legend({{simplex_words("W×W", "W\\times W"), Line{{}, frame_pen}},
                    {sign("Ξ", "\\Xi"), Area{{}, blue, 0.22}},
                    {map + "(" + simplex_words("W×A", "W\\times A") + ")", Area{{}, green, 0.16}},
                    {"both", Line{{}, {ink, 1.1}}}},
                   250));
  return panel.scene;
}

}  // namespace

Scene plot_feasible(const Pomdp& model) {
  if (model.state_count() != 2 || model.action_count() != 2)
    throw InputError(fmt::format(
        "this figure lies in a tetrahedron, so it needs 2 states and 2 actions, not {} and {}",
        model.state_count(), model.action_count()));
  Scene scene = frequency_panel(model);
  scene.title = "F, J and their intersection";
  // Under a discount J is not the preimage of Xi.
  if (!model.is_discounted()) add_beside(scene, kirchhoff_panel(model), 20);
  return scene;
}

Scene plot_marginals(const Names& states) {
  const Solid xi = solid_of(Polytope::kirchhoff(2));
  Tetrahedron joint({xi});
  draw_solid(joint.scene, joint.view, xi, {{grey, 0.9}, 0.16});
  const Axes axes{{0, 1, false, 2}, {0, 1, false, 2}, {125, 125}};
  Scene square;
  square.add(Area{{corners_of({{}, axes.size})}, grey, 0.16});
  axes.draw(square, conditional(letter("p"), states.at(1), states.at(0)),
            conditional(letter("p"), states[0], states[1]));
  std::vector<LegendEntry> entries{{sign("Ξ", "\\Xi"), Area{{}, grey, 0.16}}};
  for (std::size_t sixths = 1; sixths < 6; ++sixths) {
    // With p(first state) = m, each of the two changes of state has any mass up to `most`.
    const Rational m = ratio(sixths, 6);
    const Rational most = std::min(m, Rational(1 - m));
    const Pen pen{ramp_colour(static_cast<double>(sixths - 1) / 4), 1.3};
    joint.scene.add(
        Line{joint.view(Matrix{{m, 0, 0, 1 - m}, {m - most, most, most, 1 - m - most}}), pen});
    square.add(
        Line{{{}, axes.place({most.get_d() / m.get_d(), most.get_d() / (1 - m.get_d())})}, pen});
    const Words prefix = sixths == 1 ? letter("p") + "(" + states[0] + ")" + equals() : Words();
    entries.push_back({prefix + short_number(m), Line{{}, pen}});
  }
  const Points corners = joint.view(xi.vertices);
  for (const Point corner : corners) joint.scene.add(Dot{corner, 1.9});
  LabelPlacer placer(joint.scene);
  for (std::size_t v = 0; v < corners.size(); ++v)
    placer.place(
        matrix_label(letter("v") + subscript(std::to_string(v)) + equals(), xi.vertices[v], 2),
        corners[v], centre_of(corners));
  for (const Vector& change : Matrix{{0, 1, 0, 0}, {0, 0, 1, 0}})
    placer.place(matrix_label({}, change, 2), joint.view(change), centre_of(corners));
  Scene scene = std::move(joint.scene);
  scene.title = "The Kirchhoff polytope on two states, and its conditionals";
  add_beside(scene, square, 24);
  add_below(scene, legend(entries, 400));
  return scene;
}

}  // namespace pomgeo::figure
