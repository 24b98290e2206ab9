// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/exact/linear_program.hpp>
#include <pomgeo/exact/scaled_vector.hpp>
#include <pomgeo/polytope/general.hpp>

#include <algorithm>

#include "polytope/bit_rows.hpp"

namespace pomgeo {
namespace {

using Ray = std::vector<Integer>;

Ray without_content(Ray ray) {
  Integer content;
  for (const Integer& x : ray) content = gcd(content, x);
  if (content > 1)
    for (Integer& x : ray) mpz_divexact(x.get_mpz_t(), x.get_mpz_t(), content.get_mpz_t());
  return ray;
}

Ray to_ray(const Vector& direction) { return without_content(scaled(direction).numerators); }

// The extreme rays of {y : rows y >= 0}, for rows of full column rank (Motzkin's method).
class DoubleDescription {
 public:
  DoubleDescription(const Matrix& rows, const Deadline& deadline)
      : width_(rows.size()), dimension_(rows.front().size()), tight_(dimension_, width_) {
    const Indices basis = echelon(transposed(rows)).pivots;
    start_with(rows, basis);
    for (std::size_t i = 0; i < rows.size(); ++i)
      if (!std::ranges::binary_search(basis, i)) cut(to_ray(rows[i]), i, deadline);
  }

  [[nodiscard]] Matrix rays() const {
    Matrix result;
    for (const Ray& ray : rays_) result.emplace_back(ray.begin(), ray.end());
    return result;
  }

 private:
  void start_with(const Matrix& rows, const Indices& basis) {
    Matrix identity = zero_matrix(dimension_, dimension_);
    for (std::size_t i = 0; i < dimension_; ++i) {
      identity[i][i] = 1;
      for (std::size_t j = 0; j < dimension_; ++j)
        if (j != i) tight_.set(i, basis[j]);
    }
    for (const Vector& column : transposed(*solve_linear(entries_at(rows, basis), identity)))
      rays_.push_back(to_ray(column));
  }

  void cut(const Ray& normal, std::size_t index, const Deadline& deadline) {
    deadline.check();
    std::vector<Integer> slack(rays_.size());
    Indices outside;
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      for (std::size_t k = 0; k < dimension_; ++k)
        mpz_addmul(slack[i].get_mpz_t(), normal[k].get_mpz_t(), rays_[i][k].get_mpz_t());
      if (slack[i] < 0) outside.push_back(i);
    }
    std::vector<Ray> rays;
    BitRows tight(0, width_);
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      if (slack[i] < 0) continue;
      rays.push_back(rays_[i]);
      tight.push_back(tight_[i]);
      if (slack[i] == 0) {
        tight.set(rays.size() - 1, index);
        continue;
      }
      for (const std::size_t j : outside) {
        if (!are_adjacent(tight_, i, j, dimension_)) continue;
        tight.push_back(tight_[i]);
        tight.assign_intersection(rays.size(), tight_[i], tight_[j]);
        tight.set(rays.size(), index);
        Ray crossing(dimension_);
        for (std::size_t k = 0; k < dimension_; ++k)
          crossing[k] = slack[i] * rays_[j][k] - slack[j] * rays_[i][k];
        rays.push_back(without_content(std::move(crossing)));
      }
      if (!outside.empty()) deadline.check();
    }
    rays_ = std::move(rays);
    tight_ = std::move(tight);
  }

  std::size_t width_;
  std::size_t dimension_;
  std::vector<Ray> rays_;
  BitRows tight_;
};

// (first, rest...): points and forms in homogeneous coordinates.
Vector with_leading(const Rational& first, Vector rest) {
  rest.insert(rest.begin(), first);
  return rest;
}

Matrix homogeneous_forms(const std::vector<AffineForm>& forms, std::size_t coordinates) {
  Matrix rows;
  for (const AffineForm& form : forms)
    rows.push_back(with_leading(form.constant, dense(form.linear, coordinates)));
  return rows;
}

Matrix homogeneous_points(const Matrix& points) {
  Matrix rows;
  for (const Vector& point : points) rows.push_back(with_leading(1, point));
  return rows;
}

// [i][j] = left[i] . right[j]
Matrix inner_products(const Matrix& left, const Matrix& right) {
  Matrix result(left.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    const SparseRow row = sparse(left[i]);
    for (const Vector& other : right) result[i].push_back(dot(row, other));
  }
  return result;
}

Matrix columns_at(const Matrix& matrix, const Indices& columns) {
  Matrix result;
  for (const Vector& row : matrix) result.push_back(entries_at(row, columns));
  return result;
}

}  // namespace

AffineForm primitive(AffineForm form) {
  Vector numbers{form.constant};
  for (const SparseEntry& term : form.linear) numbers.push_back(term.value);
  const Ray whole = to_ray(numbers);
  form.constant = whole.front();
  for (std::size_t i = 0; i < form.linear.size(); ++i) form.linear[i].value = whole[i + 1];
  return form;
}

Matrix enumerate_vertices(const LinearSystem& system, const Deadline& deadline) {
  const std::size_t size = system.coordinates;
  const Matrix span = kernel(homogeneous_forms(system.equations, size), size + 1);
  Matrix rows = homogeneous_forms(system.inequalities, size);
  rows.push_back(with_leading(1, Vector(size)));
  rows = inner_products(rows, span);
  // A line that no inequality limits is left out at first, to learn whether the set is empty.
  const Indices limited = echelon(rows).pivots;
  if (limited.empty()) return {};
  const Matrix rays = DoubleDescription(columns_at(rows, limited), deadline).rays();
  Matrix vertices;
  for (Vector& ray : inner_products(rays, columns_at(transposed(span), limited))) {
    if (ray.front() == 0) continue;
    for (Rational& x : vertices.emplace_back(ray.begin() + 1, ray.end())) x /= ray.front();
  }
  if (!vertices.empty() && (vertices.size() < rays.size() || limited.size() < span.size()))
    throw InputError("the inequalities describe an unbounded set, not a polytope");
  std::ranges::sort(vertices);
  return vertices;
}

LinearSystem convex_hull(const Matrix& points, const Deadline& deadline) {
  const Matrix rows = homogeneous_points(points);
  const Echelon reduced = echelon(rows);
  LinearSystem hull{points.at(0).size()};
  // The kernel, kept sparse. Column 0, the constant, is the first pivot.
  for (std::size_t j = 1; j <= hull.coordinates; ++j) {
    if (std::ranges::binary_search(reduced.pivots, j)) continue;
    SparseRow linear{{j - 1, 1}};
    for (std::size_t i = 1; i < reduced.rows.size(); ++i)
      linear.push_back({reduced.pivots[i] - 1, -reduced.rows[i][j]});
    hull.equations.push_back(primitive({-reduced.rows[0][j], merged(std::move(linear))}));
  }
  if (reduced.pivots.size() == 1) return hull;
  Matrix normals = DoubleDescription(columns_at(rows, reduced.pivots), deadline).rays();
  std::ranges::sort(normals);
  for (const Vector& normal : normals) {
    SparseRow linear;
    for (std::size_t k = 1; k < normal.size(); ++k)
      if (normal[k] != 0) linear.push_back({reduced.pivots[k] - 1, normal[k]});
    hull.inequalities.push_back(primitive({normal[0], std::move(linear)}));
  }
  return hull;
}

std::size_t affine_dimension(const Matrix& points) { return rank(homogeneous_points(points)) - 1; }

Matrix extreme_points(Matrix points, const Deadline& deadline) {
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  Matrix rows = homogeneous_points(points);
  rows = columns_at(rows, echelon(rows).pivots);
  for (std::size_t i = points.size(); i-- > 0;) {
    deadline.check();
    LinearProgram mixture{Vector(rows.size() - 1), {}};
    for (Vector& weights : transposed(rows)) {
      const Rational target = weights[i];
      weights.erase(weights.begin() + static_cast<std::ptrdiff_t>(i));
      mixture.constraints.push_back({std::move(weights), Relation::equal, target});
    }
    if (maximise(mixture).status == LinearSolution::Status::infeasible) continue;
    rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(i));
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return points;
}

}  // namespace pomgeo
