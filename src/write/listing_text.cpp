// SPDX-License-Identifier: GPL-3.0-or-later
#include "write/listing_text.hpp"

#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/number.hpp>
#include <pomgeo/write/result.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <sstream>

namespace pomgeo::listing {
namespace {

void add_affine_term(Expression& sum, const Rational& factor, const Expression& variable) {
  const bool first = sum.text.empty();
  const std::string sign = factor < 0 ? (first ? "-" : " - ") : (first ? "" : " + ");
  Expression number = fraction_expression(abs(factor));
  if (!variable.text.empty())
    number = abs(factor) == 1 ? Expression{} : Expression{number.text + '*', number.latex + "\\,"};
  sum.text += sign + number.text + variable.text;
  sum.latex += sign + number.latex + variable.latex;
}

// A sign, digits, a slash and GMP's final zero.
std::size_t most_characters(const Rational& x) {
  return 20 * (mpz_size(x.get_num_mpz_t()) + mpz_size(x.get_den_mpz_t())) + 4;
}

char* put_integer(char* out, const Integer& x) {
  if (x.fits_ulong_p()) {
    const fmt::format_int digits(x.get_ui());
    return std::copy_n(digits.data(), digits.size(), out);
  }
  return out + std::strlen(mpz_get_str(out, 10, x.get_mpz_t()));
}

char* put_fraction(char* out, const Rational& x) {
  out = put_integer(out, x.get_num());
  if (x.get_den() == 1) return out;
  *out = '/';
  return put_integer(out + 1, x.get_den());
}

}  // namespace

Expression affine_expression(const AffineForm& form, const std::vector<Expression>& variables) {
  Expression sum;
  const bool constant_first = form.linear.empty() || form.linear.front().value < 0;
  if (constant_first && (form.constant != 0 || form.linear.empty()))
    add_affine_term(sum, form.constant, {});
  for (const auto& [index, factor] : form.linear) add_affine_term(sum, factor, variables[index]);
  if (!constant_first && form.constant != 0) add_affine_term(sum, form.constant, {});
  return sum;
}

Expression relation_expression(const AffineForm& form, bool is_equation,
                               const std::vector<Expression>& variables) {
  const Expression left = affine_expression({0, form.linear}, variables);
  const Expression right = fraction_expression(-form.constant);
  return {left.text + (is_equation ? " = " : " >= ") + right.text,
          left.latex + (is_equation ? " = " : " \\ge ") + right.latex};
}

std::vector<Expression> theta_names(const PolytopeLabels& labels) {
  if (labels.theta_variables.size() == 1) return {{"theta", "\\theta"}};
  std::vector<Expression> names;
  for (const auto& [s, a] : labels.theta_variables) {
    const std::string& action = labels.columns[a];
    const std::string& observation = labels.observations[s];
    names.push_back({fmt::format("theta({}|{})", action, observation),
                     fmt::format("\\theta_{{\\text{{{}}}|\\text{{{}}}}}", latex_text(action),
                                 latex_text(observation))});
  }
  return names;
}

std::vector<Expression> symbolic_entries(const PolytopeLabels& labels, const Vector& point) {
  const std::vector<Expression> names = theta_names(labels);
  const std::size_t width = labels.columns.size();
  std::vector<Expression> entries;
  for (std::size_t start = 0; start < point.size(); start += width) {
    const bool shifted =
        labels.is_symbolic() && std::ranges::any_of(std::span(point).subspan(start, width),
                                                    [](const Rational& x) { return x != 0; });
    for (std::size_t i = start; i < start + width; ++i)
      entries.push_back(
          affine_expression({point[i], shifted ? labels.theta_terms[i] : SparseRow{}}, names));
  }
  return entries;
}

StepNames::StepNames(const PolytopeLabels& labels, std::string (*escape)(std::string_view),
                     std::string by_theta) {
  for (const std::string& name : labels.step_sources()) sources.push_back(escape(name));
  for (const std::string& name : labels.columns) targets.push_back(escape(name));
  targets.push_back(std::move(by_theta));
}

std::string support_key(const PolytopeLabels& labels) {
  return labels.discount < 1 ? "reached_states" : "recurrent_class";
}

void append_fraction(std::string& bytes, const Rational& x) {
  const std::size_t start = bytes.size();
  bytes.resize(start + most_characters(x));
  bytes.resize(put_fraction(&bytes[start], x) - bytes.data());
}

RowWriter::RowWriter(const Style& style, std::size_t size, std::size_t width) : zeros_(style.open) {
  for (std::size_t i = 0; i < size; ++i) {
    if (i > 0) zeros_ += i % width == 0 ? style.between_rows : style.between;
    places_.push_back(zeros_.size());
    zeros_ += '0';
  }
  zeros_ += style.close;
}

void RowWriter::append(std::string& bytes, const PackedVertex& vertex) const {
  std::size_t room = zeros_.size();
  for (const PackedVertex::Entry& entry : vertex.entries)
    room += most_characters(vertex.values[entry.value]);
  const std::size_t start = bytes.size();
  bytes.resize(start + room);
  char* out = &bytes[start];
  const char* copied = zeros_.data();
  std::size_t last_value = SIZE_MAX;
  std::string_view last_text;
  for (const auto& [coordinate, value] : vertex.entries) {
    const char* zero = zeros_.data() + places_[coordinate];
    char* number = std::copy(copied, zero, out);
    copied = zero + 1;
    out = value == last_value ? std::ranges::copy(last_text, number).out
                              : put_fraction(number, vertex.values[value]);
    last_value = value;
    last_text = {number, out};
  }
  bytes.resize(std::copy(copied, zeros_.data() + zeros_.size(), out) - bytes.data());
}

void RowWriter::append(std::string& bytes, const Names& entries) const {
  std::size_t copied = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    bytes.append(zeros_, copied, places_[i] - copied).append(entries[i]);
    copied = places_[i] + 1;
  }
  bytes.append(zeros_, copied);
}

Record heading_of(const Polytope& polytope, const ListingOptions& options) {
  const PolytopeLabels& labels = polytope.labels();
  Record heading = describe(polytope).append(options.context);
  if (options.format == ListingFormat::json) heading.add("coordinates", coordinate_names(labels));
  return heading;
}

std::string open_json(const Record& heading) {
  std::ostringstream out;
  write_result(out, heading, {.format = ResultFormat::json});
  const std::string text = std::move(out).str();
  return text.substr(0, text.rfind("\n}"));
}

std::string open_polymake() {
  return "{\"_ns\": {\"polymake\": [\"https://polymake.org\", \"4.0\"]},\n"
         " \"_type\": \"polytope::Polytope<Rational>\"";
}

std::string cdd_comment(const Polytope& polytope) {
  const PolytopeLabels& labels = polytope.labels();
  return fmt::format("* pomgeo: {}, dimension {}, as {} x {} matrices in row-major order\n",
                     polytope_names()[static_cast<std::size_t>(labels.kind)], polytope.dimension(),
                     labels.rows.size(), labels.columns.size());
}

std::string csv_coordinates(const PolytopeLabels& labels) {
  Names fields;
  for (const Expression& name : coordinate_names(labels)) fields.push_back(csv_field(name.text));
  return fmt::format("{}\n", fmt::join(fields, ","));
}

}  // namespace pomgeo::listing
