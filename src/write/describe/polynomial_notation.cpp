// SPDX-License-Identifier: GPL-3.0-or-later
#include "write/describe/polynomial_notation.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace pomgeo {
namespace {

void append_exponent(Expression& base, long exponent, bool with_latex) {
  if (exponent == 1) return;
  const std::string digits = std::to_string(exponent);
  (base.text += '^') += digits;
  if (with_latex) ((base.latex += "^{") += digits) += '}';
}

/// Writes the size of the term's coefficient, and its powers.
void append_monomial(Expression& sum, const Term& term, const Symbols& variables, bool with_latex) {
  const std::string digits = term.coefficient.get_str();
  const std::string_view size = std::string_view(digits).substr(term.coefficient < 0 ? 1 : 0);
  bool started = size != "1" || term.powers.empty();
  if (started) sum.text += size;
  if (started && with_latex) sum.latex += size;
  for (const auto& [base, exponent] : term.powers) {
    if (std::exchange(started, true)) sum.text += '*';
    sum.text += variables[base].text;
    if (with_latex) sum.latex += variables[base].latex;
    append_exponent(sum, exponent, with_latex);
  }
}

Expression bracketed(const Expression& inner) {
  return {'(' + inner.text + ')', '(' + inner.latex + ')'};
}

}  // namespace

Expression sum_expression(const Polynomial& polynomial, const Symbols& variables, bool with_latex) {
  if (polynomial.empty()) return {"0", "0"};
  Expression sum;
  for (const Term& term : polynomial) {
    const bool negative = term.coefficient < 0;
    const char* sign = sum.text.empty() ? (negative ? "-" : "") : (negative ? " - " : " + ");
    sum.text += sign;
    if (with_latex) sum.latex += sign;
    append_monomial(sum, term, variables, with_latex);
  }
  return sum;
}

Multiplicand product_expression(const Term& term, const std::vector<Multiplicand>& bases,
                                bool denominator) {
  std::vector<Power> powers = term.powers;
  std::erase_if(powers, [&](const Power& item) { return (item.exponent < 0) != denominator; });
  std::ranges::sort(powers, {}, [&bases](const Power& item) {
    const Multiplicand& base = bases[item.base];
    return std::tuple(base.is_sum, base.expression.text.size(),
                      std::string_view(base.expression.text));
  });
  const Integer& number = denominator ? term.coefficient.get_den() : term.coefficient.get_num();
  if (number == 1 && powers.size() == 1 && std::abs(powers[0].exponent) == 1)
    return bases[powers[0].base];
  const bool shown = abs(number) != 1 || powers.empty();
  const std::string start = shown ? number.get_str() : number < 0 ? "-" : "";
  Expression product{start, start};
  for (const auto& [index, exponent] : powers) {
    const Multiplicand& base = bases[index];
    const Expression factor = base.is_sum ? bracketed(base.expression) : base.expression;
    if (shown || index != powers[0].base) product.text += '*';
    product.text += factor.text;
    product.latex += factor.latex;
    append_exponent(product, std::abs(exponent), true);
  }
  return {std::move(product), false};
}

Expression quotient_expression(const Term& term, const std::vector<Multiplicand>& bases) {
  constexpr std::size_t longest_in_a_fraction = 120;
  const Multiplicand above = product_expression(term, bases, false);
  const Multiplicand below = product_expression(term, bases, true);
  if (below.expression.text == "1") return above.expression;
  const Expression top = above.is_sum ? bracketed(above.expression) : above.expression;
  const bool bare = below.expression.text.find_first_of(" *") == std::string::npos;
  const Expression bottom = bare ? below.expression : bracketed(below.expression);
  if (std::max(top.text.size(), bottom.text.size()) > longest_in_a_fraction)
    return {top.text + '/' + bottom.text, top.latex + "\\mathbin{\\big/}" + bottom.latex};
  return {top.text + '/' + bottom.text,
          "\\frac{" + above.expression.latex + "}{" + below.expression.latex + '}'};
}

}  // namespace pomgeo
