// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Polytopes of dimension up to 3 on the page.
#include "write/figure/parts.hpp"

namespace pomgeo::figure {

using Spatial = std::array<double, 3>;

/// An orthogonal projection that fits a solid into a square, without distorting it.
class View {
 public:
  /// Of many directions, takes the one in which the vertices of the solid and of `inner` stay
  /// clearest of each other and of the edges.
  View(const Solid& frame, double size, const std::vector<Solid>& inner = {});

  /// For a point in the affine hull of the solid. The last coordinate grows towards the eye.
  [[nodiscard]] Spatial in_space(const Vector& point) const;
  [[nodiscard]] Point operator()(const Vector& point) const;
  [[nodiscard]] Points operator()(const Matrix& points) const;

 private:
  [[nodiscard]] Spatial in_basis(const Vector& point) const;
  void choose_direction(const Solid& frame, const std::vector<Solid>& inner);

  Vector origin_;
  /// Orthogonal, and scaled by `unit_` so that tiny solids do not vanish in doubles.
  Matrix basis_;
  Rational unit_ = 1;
  std::array<Spatial, 3> rotation_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  double scale_ = 1;
};

struct SolidStyle {
  Pen pen;
  /// 0 draws only the edges.
  double opacity = 0;
};

/// Shades the faces in front and dashes the edges behind them.
void draw_solid(Scene& scene, const View& view, const Solid& solid, const SolidStyle& style);

[[nodiscard]] Point centre_of(const Points& points);

}  // namespace pomgeo::figure
