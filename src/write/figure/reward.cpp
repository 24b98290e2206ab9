// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/chart.hpp>
#include <pomgeo/write/plots.hpp>

#include <algorithm>
#include <array>
#include <set>

#include "write/figure/parts.hpp"

namespace pomgeo::figure {
namespace {

// The reward can jump on the boundary, so curves and regions show its limit from inside.
const Rational& boundary_nudge() {
  static const Rational nudge = ratio(1, 1'000'000'000);
  return nudge;
}

double drawable(const Rational& reward) {
  if (reward != 0 && std::abs(decimal_exponent(reward)) > 250)
    throw InputError(
        "rewards beyond 1e250, or within 1e-250 of zero, cannot be drawn; rescale them");
  return reward.get_d();
}

// Numbers on a triangulated grid over the unit square, or over its lower left half.
class HeightField {
 public:
  HeightField(const RewardSection& section, std::size_t steps, const Deadline& deadline) {
    const auto inside = [&](std::size_t i, std::size_t j) {
      return !section.is_triangle() || i + j <= steps;
    };
    const auto id = [&](std::size_t i, std::size_t j) { return i * (steps + 1) + j; };
    for (std::size_t i = 0; i <= steps; ++i) {
      for (std::size_t j = 0; j <= steps; ++j) {
        Vector at{ratio(i, steps), ratio(j, steps)};
        places_.push_back({at[0].get_d(), at[1].get_d()});
        for (Rational& x : at) x += boundary_nudge() * (1 - 3 * x);
        heights_.push_back(inside(i, j) ? drawable(section.reward_at(at, deadline)) : heights_[0]);
        if (i == 0 || j == 0) continue;
        if (inside(i - 1, j)) triangles_.push_back({id(i - 1, j - 1), id(i, j - 1), id(i - 1, j)});
        if (inside(i, j)) triangles_.push_back({id(i, j - 1), id(i, j), id(i - 1, j)});
      }
    }
  }

  [[nodiscard]] const std::vector<double>& heights() const { return heights_; }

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

struct RewardPlot {
  RewardSection section;
  std::vector<Words> axis_names;
  Words reward_name;
  Words best_name;
  /// The probabilities of the best policy along the axes.
  std::vector<double> best_at;
  double best_value;
  std::size_t steps;

  [[nodiscard]] Scene curve(const Deadline& deadline) const {
    const auto at = [&](const Rational& x) {
      return Point{x.get_d(), drawable(section.reward_at({x}, deadline))};
    };
    Points points;
    for (std::size_t i = 0; i <= 4 * steps; ++i)
      points.push_back(
          at(std::clamp(ratio(i, 4 * steps), boundary_nudge(), Rational(1 - boundary_nudge()))));
    const Point best{best_at[0], best_value};
    const Box box = box_around(points);
    Points jumps;
    for (const auto& [end, limit] : {std::pair{at(0), points.front()}, {at(1), points.back()}})
      if (std::abs(end.y - limit.y) > 1e-3 * (box.high.y - box.low.y) + 1e-7 * std::abs(end.y))
        jumps.push_back(end);
    if (best.x > points.front().x && best.x < points.back().x)
      points.insert(std::ranges::upper_bound(points, best.x, {}, &Point::x), best);
    const Pen pen{blue, 1.3};
    return draw({"The reward over one probability of the policy",
                 axis_names[0],
                 reward_name,
                 {{{}, points, pen},
                  {"value at the end", jumps, pen, true},
                  {best_name, {best}, Pen{vermilion}, true}}});
  }

  [[nodiscard]] Scene map(const Deadline& deadline) const {
    const HeightField field(section, steps, deadline);
    const auto [least, most] = std::ranges::minmax(field.heights());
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
    scene.add(Label{on_bar(widest + 24, (scale.low + scale.high) / 2), reward_name,
                    Label::Align::centre, 9, ink, true});
    axes.draw(scene, axis_names[0], axis_names[1]);
    const Dot best{axes.place({best_at[0], best_at[1]}), 3, vermilion, Pen{paper, 0.8}};
    scene.add(best);
    add_below(scene, legend({{best_name, best}}, 0), 6);
    return scene;
  }
};

}  // namespace

Scene plot_reward(const Pomdp& model, const Solution& best, std::vector<PolicyAxis> axes,
                  const Deadline& deadline) {
  const Policy policy = nearby_policy(best.policy);
  if (axes.empty()) axes = default_axes(model, policy);
  const Rational value = best.value.refined(17).lower();
  const bool proved = best.status == SolveStatus::optimal;
  RewardPlot plot{{model, policy, axes},
                  {},
                  std::string(model.is_discounted() ? "discounted " : "average ") +
                      (model.sense() == Sense::maximise ? "reward" : "cost"),
                  Words(proved ? "optimum, " : "best found, ") + rounded_number(decimal(value, 5)),
                  {},
                  drawable(value),
                  model.state_count() <= 30 ? 60U : 20U};
  for (const auto& [s, a] : axes) {
    plot.axis_names.push_back(
        conditional(letter("π", "\\pi"), model.actions()[a], model.observations()[s]));
    plot.best_at.push_back(policy[s][a].get_d());
  }
  return axes.size() == 1 ? plot.curve(deadline) : plot.map(deadline);
}

}  // namespace pomgeo::figure
