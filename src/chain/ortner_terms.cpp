// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/ortner_terms.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace pomgeo {
namespace {

constexpr std::size_t most_expanded_policies = 12;
constexpr std::size_t most_expanded_terms = 5040;

// Extends `term` by every column that its next row can take. entries[j] are the non-zero ones.
void expand_rows(const std::vector<SparseRow>& entries, const OrtnerExpansion::Term& term,
                 std::vector<OrtnerExpansion::Term>& terms) {
  if (term.permutation.size() == entries.size()) {
    if (terms.size() == most_expanded_terms)
      throw InputError(fmt::format("the formula has more than {} terms", most_expanded_terms));
    terms.push_back(term);
    return;
  }
  for (const SparseEntry& item : entries[term.permutation.size()]) {
    if (std::ranges::count(term.permutation, item.index) > 0) continue;
    const auto inversions = std::ranges::count_if(
        term.permutation, [&](std::size_t earlier) { return earlier > item.index; });
    OrtnerExpansion::Term longer = term;
    longer.coefficient *= inversions % 2 == 0 ? item.value : -item.value;
    longer.permutation.push_back(item.index);
    expand_rows(entries, longer, terms);
  }
}

}  // namespace

OrtnerExpansion expand_ortner(const std::vector<Word>& words, const Combination& target) {
  const Support actions = combined_actions(words, target);
  if (words.size() > most_expanded_policies)
    throw InputError(fmt::format("the formula is expanded for up to {} policies, not {}",
                                 most_expanded_policies, words.size()));
  OrtnerExpansion result{words, target, {}, {}};
  for (std::size_t i = 0; i < actions.size(); ++i)
    for (const std::size_t a : actions[i])
      if (a != (target.empty() ? actions[i].back() : target[i].back().index))
        result.columns.push_back({i, a});

  // The signs are those of Theorem 2.3 and Example 2.2. Theorem 2.1 negates all terms if n is odd.
  std::vector<SparseRow> entries;
  for (const Word& word : words) {
    Vector row;
    for (const auto& [i, a] : result.columns)
      row.push_back(target.empty() ? Rational(1) : entry(target[i], a) - (word[i] == a ? 1 : 0));
    row.emplace_back(1);
    entries.push_back(sparse(row));
  }
  expand_rows(entries, {1, {}}, result.terms);
  std::ranges::sort(result.terms, {}, [](const OrtnerExpansion::Term& term) {
    const auto cancelled = std::ranges::max_element(term.permutation) - term.permutation.begin();
    return std::pair(cancelled, term.permutation);
  });
  return result;
}

}  // namespace pomgeo
