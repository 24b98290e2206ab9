// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/plots.hpp>
#include <pomgeo/write/polytope.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "write/figure/space.hpp"

namespace pomgeo::figure {
namespace {

constexpr double polytope_size = 170;

Solid solid_to_draw(const Polytope& polytope, const Deadline& deadline) {
  constexpr std::size_t most = 200;
  const std::string name = polytope_symbol(polytope.labels()).text;
  if (polytope.labels().is_symbolic())
    throw InputError("a figure needs numbers for theta (--theta)");
  if (polytope.dimension() > 3)
    throw InputError(fmt::format("{} has dimension {}, and a figure shows at most 3", name,
                                 polytope.dimension()));
  if (count_vertices(polytope, {.limit = most + 1}, deadline) > most)
    throw InputError(fmt::format("{} has more than {} vertices, too many to label", name, most));
  return Solid(points_of(list_vertices(polytope, {}, deadline)), deadline);
}

// Each vertex gets its number, and its matrix too where that is small.
void label_vertices(Scene& scene, const View& view, const Solid& solid, std::size_t columns) {
  const auto is_short = [](const Vector& point) {
    return std::ranges::all_of(point, [](const Rational& x) { return x.get_str().size() <= 9; });
  };
  const bool matrices = solid.vertices.size() <= 8 && columns <= 4 &&
                        solid.vertices[0].size() <= 4 * columns &&
                        std::ranges::all_of(solid.vertices, is_short);
  const Points flat = view(solid.vertices);
  for (const Point point : flat) scene.add(Dot{point, 1.9});
  LabelPlacer placer(scene);
  std::array<Scene, 2> key;
  for (std::size_t v = 0; v < flat.size(); ++v) {
    const Words name = letter("v") + subscript(std::to_string(v));
    const Scene matrix =
        matrices ? matrix_label(name + equals(), solid.vertices[v], columns) : Scene{};
    // In space, some vertices lie inside the outline, where a matrix would cover edges.
    const bool in_place = matrices && solid.dimension < 3;
    placer.place(in_place ? matrix : Scene{"", {Label{{}, name}}}, flat[v], centre_of(flat));
    if (!matrices || in_place) continue;
    Scene& column = key.at(v / 4);
    column.add(matrix, {0, column.bounds().low.y - 7 - matrix.bounds().high.y});
  }
  for (const Scene& column : key) add_beside(scene, column, 14);
}

// The values of theta's variables, all multiples of 1 / steps, that give a policy.
std::vector<std::pair<Vector, Policy>> theta_grid(const Pomdp& model,
                                                  const std::vector<ThetaVariable>& variables,
                                                  std::size_t steps) {
  Indices last_actions;
  for (std::size_t s = 0; s < model.observation_count(); ++s)
    last_actions.push_back(model.actions_on(s).back());
  std::vector<std::pair<Vector, Policy>> grid{{{}, deterministic_policy(model, last_actions)}};
  for (const auto& [s, a] : variables) {
    std::vector<std::pair<Vector, Policy>> longer;
    for (const auto& [values, theta] : grid) {
      for (Rational x; x <= theta[s][last_actions[s]]; x += ratio(1, steps)) {
        auto& [new_values, new_theta] = longer.emplace_back(values, theta);
        new_values.push_back(x);
        new_theta[s][a] = x;
        new_theta[s][last_actions[s]] -= x;
      }
    }
    grid = std::move(longer);
  }
  return grid;
}

Words theta_words(const Vector& values) {
  Words words = letter("θ", "\\theta") + equals() + (values.size() > 1 ? "(" : "");
  for (const Rational& x : values)
    words = words + (&x == values.data() ? "" : ", ") + short_number(x);
  return words + (values.size() > 1 ? ")" : "");
}

// All conditionals p(a|w), if they can be drawn.
std::optional<Solid> all_conditionals(const Pomdp& model) {
  std::size_t dimension = 0;
  for (std::size_t w = 0; w < model.state_count(); ++w) dimension += model.actions_in(w).size() - 1;
  if (dimension > 3) return std::nullopt;
  return Solid(points_of(list_vertices(Polytope::g(model.fully_observed()))));
}

}  // namespace

Scene plot_polytope(const Polytope& polytope, const Deadline& deadline) {
  const PolytopeLabels& labels = polytope.labels();
  if (labels.kind == PolytopeKind::kirchhoff && labels.rows.size() == 2 &&
      polytope.dimension() == 2)
    return plot_marginals(labels.rows);
  const Solid solid = solid_to_draw(polytope, deadline);
  const View view(solid, polytope_size * (solid.vertices.size() > 16 ? 1.7 : 1));
  Scene scene{fmt::format("The polytope {}, of dimension {}", polytope_symbol(labels).text,
                          solid.dimension)};
  draw_solid(scene, view, solid, {{blue, 1}, 0.16});
  label_vertices(scene, view, solid, labels.columns.size());
  return scene;
}

Scene plot_pieces(const Pomdp& model, const Deadline& deadline) {
  const Solid g = solid_to_draw(Polytope::g(model), deadline);
  const Polytope symbolic = Polytope::g_theta(model, std::nullopt);
  const std::vector<ThetaVariable>& variables = symbolic.labels().theta_variables;
  if (variables.size() > 6)
    throw InputError(
        fmt::format("theta has {} free entries, and a figure shows the pieces for at most 6",
                    variables.size()));
  const std::optional<Solid> frame = all_conditionals(model);
  const View view(frame.value_or(g), polytope_size, {g});
  Scene scene{"The polytope G and its pieces G_theta"};
  std::vector<LegendEntry> entries{{letter("G"), Area{{}, grey, 0.14}}};
  if (frame) {
    draw_solid(scene, view, *frame, {{blend(paper, grey, 0.7), 0.5}});
    entries.insert(entries.begin(), {sign("Δ", "\\Delta") + subscript("W,A", "W,A"),
                                     Line{{}, {blend(paper, grey, 0.7), 0.5}}});
  }
  draw_solid(scene, view, g, {{ink, 0.7}});
  if (g.dimension == 2) draw_solid(scene, view, g, {{grey, 0.1}, 0.14});
  if (g.dimension != 2) entries.back().style = Line{{}, {ink, 0.7}};

  // Fewer pieces where they are thick enough to cover each other.
  const bool thick = symbolic.dimension() >= 2;
  const std::size_t steps = variables.size() == 1             ? (thick ? 2 : 6)
                            : variables.size() == 2 && !thick ? 2
                                                              : 1;
  const auto grid = theta_grid(model, variables, steps);
  const bool named = grid.size() <= 9 && !variables.empty();
  std::set<Matrix> drawn;
  const Words piece_name = letter("G") + subscript("θ", "\\theta");
  for (std::size_t i = 0; i < grid.size(); ++i) {
    const Solid piece = solid_to_draw(Polytope::g_theta(model, grid[i].second), deadline);
    // With dependent columns, several values of theta give one piece.
    if (!drawn.insert(piece.vertices).second) continue;
    const Colour colour = !named                  ? blue
                          : variables.size() == 1 ? ramp_colour(grid[i].first[0].get_d())
                                                  : nth_colour(drawn.size() - 1);
    draw_solid(scene, view, piece, {{colour, 1.3}, 0.15});
    if (!named && i > 0) continue;
    LegendEntry& entry = entries.emplace_back();
    entry.name = named ? piece_name + ", " + theta_words(grid[i].first) : piece_name;
    if (piece.dimension == 0)
      entry.style.emplace<Dot>(Dot{{}, 2.4, colour});
    else
      std::get<Line>(entry.style).pen = {colour, 1.3};
  }
  const std::size_t marks = scene.marks.size();
  label_vertices(scene, view, g, model.action_count());
  // The dots of the vertices must not hide pieces that are points.
  if (symbolic.dimension() == 0)
    for (std::size_t v = 0; v < g.vertices.size(); ++v)
      std::get<Dot>(scene.marks[marks + v]).radius = 0.9;
  add_beside(scene, legend(entries, 0), 18);
  return scene;
}

}  // namespace pomgeo::figure
