// SPDX-License-Identifier: GPL-3.0-or-later
#include "write/figure/space.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace pomgeo::figure {
namespace {

Spatial operator-(const Spatial& a, const Spatial& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
double inner_product(const Spatial& a, const Spatial& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
Spatial cross_product(const Spatial& a, const Spatial& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Vector offset_from(const Vector& origin, Vector point, const Rational& unit) {
  for (std::size_t i = 0; i < point.size(); ++i) point[i] = (point[i] - origin[i]) / unit;
  return point;
}

// Turned about the third axis, and then seen from above the plane of the first two.
std::array<Spatial, 3> seen_from(int azimuth, int elevation) {
  const double a = azimuth * std::numbers::pi / 180;
  const double e = elevation * std::numbers::pi / 180;
  return {{{std::cos(a), -std::sin(a), 0},
           {std::sin(a) * std::sin(e), std::cos(a) * std::sin(e), std::cos(e)},
           {-std::sin(a) * std::cos(e), -std::cos(a) * std::cos(e), std::sin(e)}}};
}

// Grows with the distances from each vertex to the edges that it is not on.
double clarity(const Points& vertices, const Solid& solid) {
  double crowding = 0;
  for (const auto& [u, v] : solid.edges)
    for (std::size_t w = 0; w < vertices.size(); ++w)
      if (w != u && w != v)
        crowding += std::pow(0.01 + distance_to_segment(vertices[w], vertices[u], vertices[v]), -2);
  return -crowding;
}

// The unit normal of a face of a solid, pointing away from `inside`.
Spatial outward_normal(const std::vector<Spatial>& points, const Indices& face,
                       const Spatial& inside) {
  const Spatial& first = points[face[0]];
  Spatial normal{};
  for (std::size_t i = 1; i + 1 < face.size(); ++i)
    normal = normal - cross_product(points[face[i]] - first, points[face[i + 1]] - first);
  const double length = std::max(std::sqrt(inner_product(normal, normal)), 1e-300);
  const double factor = (inner_product(normal, first - inside) < 0 ? -1 : 1) / length;
  return {factor * normal[0], factor * normal[1], factor * normal[2]};
}

}  // namespace

View::View(const Solid& frame, double size, const std::vector<Solid>& inner)
    : origin_(frame.vertices.front()) {
  if (frame.dimension == 0) return;
  Rational extent;
  for (const Vector& vertex : frame.vertices)
    for (const Rational& x : offset_from(origin_, vertex, 1))
      extent = std::max(extent, Rational(abs(x)));
  unit_ = extent;
  // Gram and Schmidt along the edges of the first vertex, so that the solid stands on a face.
  for (const auto& [u, v] : frame.edges) {
    if (u != 0 || basis_.size() == frame.dimension) continue;
    Vector direction = offset_from(origin_, frame.vertices[v], unit_);
    for (const Vector& earlier : basis_) {
      const Rational share = dot(direction, earlier) / dot(earlier, earlier);
      for (std::size_t i = 0; i < direction.size(); ++i) direction[i] -= share * earlier[i];
    }
    Rational largest;
    for (const Rational& x : direction) largest = std::max(largest, Rational(abs(x)));
    basis_.push_back(offset_from(Vector(direction.size()), direction, largest));
  }
  if (frame.dimension == 3) choose_direction(frame, inner);
  const Box box = box_around((*this)(frame.vertices));
  scale_ = size / std::max(box.high.x - box.low.x, box.high.y - box.low.y);
}

void View::choose_direction(const Solid& frame, const std::vector<Solid>& inner) {
  std::vector<const Solid*> solids{&frame};
  for (const Solid& solid : inner) solids.push_back(&solid);
  std::vector<std::vector<Spatial>> points;
  for (const Solid* solid : solids) {
    points.emplace_back();
    for (const Vector& vertex : solid->vertices) points.back().push_back(in_basis(vertex));
  }
  double best = -HUGE_VAL;
  for (int elevation = 16; elevation <= 28; elevation += 4) {
    for (int azimuth = -30; azimuth < 330; azimuth += 3) {
      const std::array<Spatial, 3> rotation = seen_from(azimuth, elevation);
      double score = 0;
      for (std::size_t i = 0; i < solids.size(); ++i) {
        Points flat;
        for (const Spatial& p : points[i])
          flat.push_back({inner_product(rotation[0], p), inner_product(rotation[1], p)});
        score += clarity(flat, *solids[i]);
      }
      // Symmetric views tie, and rounding must not choose between them.
      if (score <= best * 0.999) continue;
      best = score;
      rotation_ = rotation;
    }
  }
}

Spatial View::in_basis(const Vector& point) const {
  const Vector offset = offset_from(origin_, point, unit_);
  Spatial result{};
  for (std::size_t i = 0; i < basis_.size(); ++i)
    result.at(i) = dot(offset, basis_[i]).get_d() / std::sqrt(dot(basis_[i], basis_[i]).get_d());
  return result;
}

Spatial View::in_space(const Vector& point) const {
  const Spatial p = in_basis(point);
  return {scale_ * inner_product(rotation_[0], p), scale_ * inner_product(rotation_[1], p),
          scale_ * inner_product(rotation_[2], p)};
}

Point View::operator()(const Vector& point) const {
  const Spatial p = in_space(point);
  return {p[0], p[1]};
}

Points View::operator()(const Matrix& points) const {
  Points result;
  for (const Vector& point : points) result.push_back((*this)(point));
  return result;
}

Point centre_of(const Points& points) {
  return 1 / static_cast<double>(points.size()) *
         std::accumulate(points.begin(), points.end(), Point{});
}

void draw_solid(Scene& scene, const View& view, const Solid& solid, const SolidStyle& style) {
  const Points flat = view(solid.vertices);
  std::vector<Spatial> points;
  Spatial inside{};
  for (const Vector& vertex : solid.vertices) {
    points.push_back(view.in_space(vertex));
    for (std::size_t i = 0; i < 3; ++i)
      inside.at(i) += points.back().at(i) / static_cast<double>(flat.size());
  }
  std::vector<Indices> in_front;
  for (const Indices& face : solid.polygons) {
    const Spatial normal = outward_normal(points, face, inside);
    if (solid.dimension == 3 && normal[2] < 0) continue;
    in_front.push_back(face);
    const double shade =
        solid.dimension == 3 ? 1.3 - 0.9 * inner_product(normal, {-0.5, 0.7, 0.5}) : 1;
    if (style.opacity > 0)
      scene.add(Area{{entries_at(flat, face)}, style.pen.colour, style.opacity * shade});
  }
  for (const auto& edge : solid.edges) {
    const auto holds_edge = [&](const Indices& face) {
      return std::ranges::count(face, edge[0]) + std::ranges::count(face, edge[1]) == 2;
    };
    const bool hidden = solid.dimension == 3 && std::ranges::none_of(in_front, holds_edge);
    scene.add(Line{{flat[edge[0]], flat[edge[1]]},
                   hidden ? Pen{style.pen.colour, 0.6 * style.pen.width, true} : style.pen});
  }
  if (solid.dimension == 0) scene.add(Dot{flat[0], 2.4, style.pen.colour});
}

}  // namespace pomgeo::figure
