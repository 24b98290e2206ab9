// SPDX-License-Identifier: GPL-3.0-or-later
#include <algorithm>
#include <array>
#include <set>

#include "write/figure/parts.hpp"

namespace pomgeo::figure {
namespace {

// Numbers on a triangulated grid over the unit square, or over its lower left half.
class HeightField {
 public:
  explicit HeightField(const RewardSketch& sketch) : heights_(sketch.heights) {
    const std::size_t steps = sketch.places.size() - 1;
    const auto inside = [&](std::size_t i, std::size_t j) {
      return !sketch.is_triangle || i + j <= steps;
    };
    const auto id = [&](std::size_t i, std::size_t j) { return i * (steps + 1) + j; };
    for (std::size_t i = 0; i <= steps; ++i) {
      for (std::size_t j = 0; j <= steps; ++j) {
        places_.push_back({sketch.places[i], sketch.places[j]});
        if (i == 0 || j == 0) continue;
        if (inside(i - 1, j)) triangles_.push_back({id(i - 1, j - 1), id(i, j - 1), id(i - 1, j)});
        if (inside(i, j)) triangles_.push_back({id(i, j - 1), id(i, j), id(i - 1, j)});
      }
    }
  }

  /// The outlines of the region at or above a level: each triangle's part, less the shared sides.
  [[nodiscard]] std::vector<Points> above(double level) const {
    std::set<std::pair<Corner, Corner>> sides;
    for (const auto& triangle : triangles_) {
      const std::vector<Corner> part = clipped(triangle, level);
      for (std::size_t k = 0; k < part.size(); ++k) {
        const Corner& next = part[(k + 1) % part.size()];
        if (sides.erase({next, part[k]}) == 0) sides.insert({part[k], next});
      }
    }
    std::vector<Points> outlines;
    while (!sides.empty()) {
      Points& outline = outlines.emplace_back();
      for (auto side = sides.begin(); side != sides.end();) {
        const auto [from, to] = *side;
        outline.push_back(place_of(from, level));
        sides.erase(side);
        side = sides.lower_bound({to, {}});
        if (side != sides.end() && side->first != to) break;
      }
    }
    return outlines;
  }

 private:
  // A grid point twice, or the two between which the level is crossed.
  using Corner = std::pair<std::size_t, std::size_t>;

  [[nodiscard]] std::vector<Corner> clipped(const std::array<std::size_t, 3>& triangle,
                                            double level) const {
    std::vector<Corner> part;
    for (std::size_t k = 0; k < 3; ++k) {
      const std::size_t u = triangle.at(k);
      const std::size_t v = triangle.at((k + 1) % 3);
      if (heights_[u] >= level) part.emplace_back(u, u);
      if ((heights_[u] >= level) != (heights_[v] >= level)) part.emplace_back(std::minmax(u, v));
    }
    return part;
  }

  [[nodiscard]] Point place_of(const Corner& corner, double level) const {
    const auto [u, v] = corner;
    const double share = u == v ? 0 : (level - heights_[u]) / (heights_[v] - heights_[u]);
    return places_[u] + share * (places_[v] - places_[u]);
  }

  Points places_;
  std::vector<double> heights_;
  std::vector<std::array<std::size_t, 3>> triangles_;
};

// From pale yellow through teal to navy, steadily darker, so that it survives in grey print.
Colour band_colour(std::size_t band, std::size_t bands) {
  constexpr std::array<Colour, 4> stops{0xFFFCD6, 0xA1DAB4, 0x41A6C4, 0x25459C};
  const double at = 3 * (static_cast<double>(band) + 0.5) / static_cast<double>(bands);
  const auto stop = static_cast<std::size_t>(at);
  return blend(stops.at(stop), stops.at(stop + 1), at - std::floor(at));
}

Words axis_name(const RewardSketch::Axis& axis) {
  return conditional(letter("π", "\\pi"), axis.action, axis.observation);
}

Scene reward_curve(const RewardSketch& sketch, const Words& best_name) {
  const std::size_t last = sketch.places.size() - 1;
  const auto at = [&](std::size_t i) { return Point{sketch.places[i], sketch.heights[i]}; };
  Points points;
  for (std::size_t i = 1; i < last; ++i) points.push_back(at(i));
  const Point best{sketch.axes[0].best, sketch.best_value.get_d()};
  const Box box = box_around(points);
  Points jumps;
  for (const auto& [end, limit] : {std::pair{at(0), points.front()}, {at(last), points.back()}})
    if (std::abs(end.y - limit.y) > 1e-3 * (box.high.y - box.low.y) + 1e-7 * std::abs(end.y))
      jumps.push_back(end);
  if (best.x > points.front().x && best.x < points.back().x)
    points.insert(std::ranges::upper_bound(points, best.x, {}, &Point::x), best);
  const Pen pen{blue, 1.3};
  return draw(LineChart{"The reward over one probability of the policy",
                        axis_name(sketch.axes[0]),
                        sketch.name,
                        {{{}, points, pen},
                         {"value at the end", jumps, pen, true},
                         {best_name, {best}, Pen{vermilion}, true}}});
}

Scene reward_map(const RewardSketch& sketch, const Words& best_name) {
  const HeightField field(sketch);
  const double best_value = sketch.best_value.get_d();
  const auto [least, most] = std::ranges::minmax(sketch.heights);
  const Scale scale(std::min(least, best_value), std::max(most, best_value), true, 10);
  const std::vector<double> levels = scale.tick_values();
  const Axes axes{{0, 1, false}, {0, 1, false}, {170, 170}};
  Scene scene{"The reward over two probabilities of the policy"};
  const auto on_bar = [&](double x, double value) {
    return Point{axes.size.x + 14 + x, axes.size.y * scale.share(value)};
  };
  for (std::size_t band = 0; band + 1 < levels.size(); ++band) {
    const Colour colour = band_colour(band, levels.size() - 1);
    std::vector<Points> outlines = field.above(band == 0 ? least : levels[band]);
    for (Points& outline : outlines)
      for (Point& point : outline) point = axes.place(point);
    scene.add(Area{outlines, colour});
    scene.add(Area{{corners_of({on_bar(0, levels[band]), on_bar(9, scale.high)})}, colour});
  }
  double widest = 0;
  for (const double level : levels) {
    if (levels.size() > 8 && std::llround(level / scale.step) % 2 != 0) continue;
    scene.add(Line{{on_bar(9, level), on_bar(12, level)}, {ink, 0.5}});
    scene.add(Label{on_bar(14, level), scale.tick_words(level), Label::Align::left, 8});
    widest = std::max(widest, width_of(scale.tick_words(level), 8));
  }
  scene.add(closed_line(corners_of({on_bar(0, scale.low), on_bar(9, scale.high)}), {ink, 0.5}));
  scene.add(Label{on_bar(widest + 24, (scale.low + scale.high) / 2), sketch.name,
                  Label::Align::centre, 9, ink, true});
  axes.draw(scene, axis_name(sketch.axes[0]), axis_name(sketch.axes[1]));
  const Dot best{axes.place({sketch.axes[0].best, sketch.axes[1].best}), 3, vermilion,
                 Pen{paper, 0.8}};
  scene.add(best);
  add_below(scene, legend({{best_name, best}}, 0), 6);
  return scene;
}

}  // namespace

Scene draw(const RewardSketch& sketch, bool is_optimum) {
  const Words best_name = Words(is_optimum ? "optimum, " : "best found, ") +
                          rounded_number(decimal(sketch.best_value, 5));
  return sketch.axes.size() == 1 ? reward_curve(sketch, best_name) : reward_map(sketch, best_name);
}

}  // namespace pomgeo::figure
