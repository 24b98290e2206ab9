// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>
#include <pomgeo/write/number.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace pomgeo {
namespace {

void multiply_term(Expression& product, const Expression& factor) {
  product.text += (product.text.empty() ? "" : "*") + factor.text;
  product.latex += factor.latex;
}

Expression law_symbol(const Word& word, const Expression& state) {
  return {fmt::format("mu_{}({})", spelling(word), state.text),
          fmt::format("\\mu_{{{}}}({})", spelling(word), state.latex)};
}

Expression lambda_factor(const OrtnerExpansion& expansion, OrtnerExpansion::Column column,
                         bool played) {
  const bool alone =
      std::ranges::count(expansion.columns, column.place, &OrtnerExpansion::Column::place) == 1 &&
      column.action == 0;
  const auto index = [&](char separator) {
    return alone ? std::to_string(column.place + 1)
                 : fmt::format("{}{}{}", column.place + 1, separator, column.action);
  };
  Expression lambda{"lambda" + index('_'), "\\lambda_{" + index(',') + "}"};
  if (!played) return lambda;
  return {"(" + lambda.text + " - 1)", "(" + lambda.latex + "-1)"};
}

// Without its coefficient.
Expression ortner_product(const OrtnerExpansion& expansion, const OrtnerExpansion::Term& term,
                          bool in_numerator) {
  Expression product;
  for (std::size_t j = 0; j < expansion.words.size(); ++j) {
    const Word& word = expansion.words[j];
    if (term.permutation[j] == expansion.columns.size()) {
      if (in_numerator) multiply_term(product, law_symbol(word, {"s", "s"}));
      continue;
    }
    const OrtnerExpansion::Column column = expansion.columns[term.permutation[j]];
    if (expansion.target.empty())
      multiply_term(product, lambda_factor(expansion, column, word[column.place] == column.action));
    multiply_term(product, law_symbol(word, {fmt::format("s{}", column.place + 1),
                                             fmt::format("s_{{{}}}", column.place + 1)}));
  }
  return product;
}

Expression ortner_sum(const OrtnerExpansion& expansion, bool in_numerator) {
  Expression total;
  for (const OrtnerExpansion::Term& term : expansion.terms)
    add_signed_term(total, term.coefficient, ortner_product(expansion, term, in_numerator),
                    {"*", ""});
  return total.text.empty() ? Expression{"0", "0"} : total;
}

}  // namespace

Record describe(const OrtnerExpansion& expansion) {
  Table terms;
  for (const OrtnerExpansion::Term& term : expansion.terms) {
    Indices permutation = term.permutation;
    for (std::size_t& column : permutation) ++column;
    const auto cancelled = std::ranges::max_element(permutation) - permutation.begin();
    Expression product;
    add_signed_term(product, abs(term.coefficient), ortner_product(expansion, term, true),
                    {"*", ""});
    terms.emplace_back(Record{{"policy", spelling(expansion.words[cancelled])},
                              {"permutation", permutation},
                              {"sign", sgn(term.coefficient)},
                              {"product", product}});
  }
  return {{"formula", "mu(s) = numerator / denominator, where s1, s2, ... are the varying states"},
          {"numerator", ortner_sum(expansion, true)},
          {"denominator", ortner_sum(expansion, false)},
          {"terms", std::move(terms)}};
}

}  // namespace pomgeo
