// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/linear_program.hpp>

// CGAL's assertions make this solver four times slower.
#define CGAL_NDEBUG
#include <CGAL/Gmpz.h>
#include <CGAL/QP_functions.h>
#include <CGAL/QP_models.h>

#include <stdexcept>

namespace pomgeo {
namespace {

using CgalColumn = std::vector<CGAL::Gmpz>;
using CgalSolution = CGAL::Quadratic_program_solution<CGAL::Gmpz>;

CGAL::Gmpz cleared(const Rational& x, const Integer& scale) {
  const Integer whole = scale / x.get_den() * x.get_num();
  return {whole.get_mpz_t()};
}

Rational from_cgal(const CGAL::Quotient<CGAL::Gmpz>& x) {
  return ratio(Integer(x.numerator().mpz()), Integer(x.denominator().mpz()));
}

CGAL::Comparison_result to_cgal(Relation relation) {
  if (relation == Relation::equal) return CGAL::EQUAL;
  return relation == Relation::at_most ? CGAL::SMALLER : CGAL::LARGER;
}

// The program in integers, in which CGAL is over ten times faster than in fractions. It
// minimises over x >= 0, so each free variable gets a second, negated column.
class ClearedProgram {
 public:
  explicit ClearedProgram(const LinearProgram& program)
      : program_(program), objective_scale_(common_denominator(program.objective)) {
    for (const LinearConstraint& row : program.constraints) {
      if (row.coefficients.size() != program.objective.size())
        throw std::invalid_argument("a constraint and the objective differ in length");
      row_scales_.emplace_back(lcm(common_denominator(row.coefficients), row.bound.get_den()));
      bounds_.push_back(cleared(row.bound, row_scales_.back()));
      relations_.push_back(to_cgal(row.relation));
    }
    for (std::size_t j = 0; j < program.objective.size(); ++j) add_column(j, 1);
    for (const std::size_t j : program.free_variables) add_column(j, -1);
    // CGAL needs a variable and a constraint: add an idle variable, and 0 <= 1.
    columns_.emplace_back(bounds_.size(), 0);
    costs_.emplace_back(0);
    for (CgalColumn& column : columns_) column.emplace_back(0);
    bounds_.emplace_back(1);
    relations_.push_back(CGAL::SMALLER);
  }

  [[nodiscard]] LinearSolution solve() const {
    std::vector<const CGAL::Gmpz*> columns;
    columns.reserve(columns_.size());
    for (const CgalColumn& column : columns_) columns.push_back(column.data());
    CGAL::Quadratic_program_options options;
    options.set_pricing_strategy(CGAL::QP_BLAND);
    const auto program = CGAL::make_nonnegative_linear_program_from_iterators(
        static_cast<int>(columns.size()), static_cast<int>(bounds_.size()), columns.data(),
        bounds_.data(), relations_.data(), costs_.data());
    return translate(CGAL::solve_nonnegative_linear_program(program, CGAL::Gmpz(), options));
  }

 private:
  void add_column(std::size_t variable, int sign) {
    costs_.push_back(cleared(program_.objective.at(variable), -sign * objective_scale_));
    CgalColumn& column = columns_.emplace_back();
    for (std::size_t i = 0; i < row_scales_.size(); ++i)
      column.push_back(
          cleared(program_.constraints[i].coefficients[variable], sign * row_scales_[i]));
  }

  template <class Iterator>
  [[nodiscard]] Vector variables(Iterator column) const {
    Vector x(program_.objective.size());
    for (Rational& entry : x) entry = from_cgal(*column++);
    for (const std::size_t j : program_.free_variables) x[j] -= from_cgal(*column++);
    return x;
  }

  template <class Iterator>
  [[nodiscard]] Vector multipliers(Iterator row, const Integer& divisor) const {
    Vector y;
    for (const Integer& scale : row_scales_) y.emplace_back(from_cgal(*row++) * scale / divisor);
    return y;
  }

  [[nodiscard]] LinearSolution translate(const CgalSolution& found) const {
    LinearSolution result;
    if (found.is_infeasible()) {
      result.status = LinearSolution::Status::infeasible;
      result.multipliers = multipliers(found.infeasibility_certificate_begin(), 1);
      return result;
    }
    result.point = variables(found.variable_values_begin());
    if (found.is_unbounded()) {
      result.status = LinearSolution::Status::unbounded;
      result.ray = variables(found.unboundedness_certificate_begin());
    } else {
      result.value = dot(program_.objective, result.point);
      result.multipliers = multipliers(found.optimality_certificate_begin(), objective_scale_);
    }
    return result;
  }

  const LinearProgram& program_;
  Integer objective_scale_;
  std::vector<Integer> row_scales_;
  std::vector<CgalColumn> columns_;
  CgalColumn costs_;
  CgalColumn bounds_;
  std::vector<CGAL::Comparison_result> relations_;
};

}  // namespace

LinearSolution maximise(const LinearProgram& program) { return ClearedProgram(program).solve(); }

}  // namespace pomgeo
