// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/matrix.hpp>
#include <pomgeo/exact/real.hpp>

#include <memory>

namespace pomgeo::claims {

/// A polynomial over Q in x and y.
class Bivariate {
 public:
  /// The sum of coefficients[i][j] x^i y^j.
  explicit Bivariate(const Matrix& coefficients);

  /// As the constructor takes them, with a non-zero last row.
  [[nodiscard]] Matrix coefficients() const;

  [[nodiscard]] Bivariate operator+(const Bivariate& other) const;
  [[nodiscard]] Bivariate operator*(const Bivariate& other) const;
  [[nodiscard]] Bivariate operator*(const Rational& factor) const;

  /// A multiple of the resultant with respect to x, as a polynomial in y.
  [[nodiscard]] IntegerPolynomial without_x(const Bivariate& other) const;

 private:
  struct Data;
  Bivariate();

  std::shared_ptr<Data> data_;
};

}  // namespace pomgeo::claims
