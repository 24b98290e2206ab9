// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/ortner.hpp>
#include <pomgeo/exact/sparse_solve.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pomgeo {
namespace {

constexpr std::string_view action_letters = "0123456789abcdefghijklmnopqrstuvwxyz";
static_assert(action_letters.size() == most_word_actions);

Support played_in(const std::vector<Word>& words, const Combination& target) {
  Support actions(words.front().size());
  for (std::size_t i = 0; i < actions.size(); ++i) {
    std::set<std::size_t> played;
    for (const Word& word : words) played.insert(word[i]);
    if (!target.empty())
      for (const SparseEntry& item : target[i]) played.insert(item.index);
    actions[i].assign(played.begin(), played.end());
  }
  return actions;
}

void require_comparable(const std::vector<Word>& words, const Combination& target) {
  if (words.empty()) throw InputError("no policies are named");
  const std::size_t length = words.front().size();
  std::set<Word> seen;
  for (const Word& word : words) {
    if (word.size() != length)
      throw InputError(fmt::format("the policies {} and {} differ in length",
                                   spelling(words.front()), spelling(word)));
    if (!seen.insert(word).second)
      throw InputError(fmt::format("the policy {} is named twice", spelling(word)));
  }
  if (!target.empty() && target.size() != length)
    throw InputError(fmt::format("the target covers {} states, but the policies cover {}",
                                 target.size(), length));
}

}  // namespace

Word parse_word(std::string_view text) {
  Word word;
  for (const char letter : text) word.push_back(action_letters.find(letter));
  if (word.empty() || std::ranges::count(word, std::string_view::npos) > 0)
    throw InputError(
        fmt::format("\"{}\" is no policy: write one digit for each state, as in 010", text));
  return word;
}

std::string spelling(const Word& word) {
  std::string text;
  for (const std::size_t a : word) {
    if (a >= action_letters.size())
      throw InputError("a policy's digits can name only the first 36 actions");
    text += action_letters[a];
  }
  return text;
}

Combination combination_of(const Word& word) {
  Combination combination;
  for (const std::size_t a : word) combination.push_back({{a, 1}});
  return combination;
}

Combination combination_from_lambda(const Matrix& lambda) {
  Combination combination;
  for (Vector law : lambda) {
    if (law.size() == 1) law.emplace_back(1 - Rational(law.front()));
    if (sum(law) != 1 || std::ranges::min(law) < 0)
      throw InputError(fmt::format("entry {} of lambda is neither a probability nor a distribution",
                                   combination.size() + 1));
    combination.push_back(sparse(law));
  }
  return combination;
}

Support combined_actions(const std::vector<Word>& words, const Combination& target) {
  require_comparable(words, target);
  Support actions = played_in(words, target);
  if (words.size() == 1 + stochasticity(actions)) return actions;
  for (Indices& played : actions)
    if (played.size() == 1) played = {0, std::max<std::size_t>(played.front(), 1)};
  if (words.size() == 1 + stochasticity(actions)) return actions;
  throw InputError(fmt::format("the formula takes {} policies for these states and actions, not {}",
                               1 + stochasticity(actions), words.size()));
}

// By Cramer's rule the law is sum c_j mu_j, where c M = 0 and sum c_j = 1. The unknowns are the
// c_j over their laws' denominators, which keeps the system in integers.
std::optional<Vector> ortner_formula(const KnownLaws& known, const Combination& target,
                                     const Deadline& deadline) {
  const Support actions = combined_actions(known.words, target);
  std::vector<ScaledVector> laws;
  for (const Vector& law : known.laws) laws.push_back(scaled(law));

  std::vector<SparseRow> equations(1);
  for (std::size_t j = 0; j < laws.size(); ++j) equations[0].push_back({j, laws[j].denominator});
  for (std::size_t i = 0; i < actions.size(); ++i) {
    for (const std::size_t a : actions[i]) {
      if (a == target[i].back().index) continue;
      const Rational share = entry(target[i], a);
      SparseRow& row = equations.emplace_back();
      for (std::size_t j = 0; j < laws.size(); ++j) {
        const Rational excess = share - (known.words[j][i] == a ? 1 : 0);
        const Integer& mass = laws[j].numerators[known.varying[i]];
        if (excess != 0 && mass != 0) row.push_back({j, excess.get_num() * mass});
      }
    }
  }
  Vector right(laws.size());
  right[0] = 1;
  const std::optional<ScaledVector> weights = solve_sparse(equations, right, deadline);
  if (!weights) return std::nullopt;

  ScaledVector law{std::vector<Integer>(known.laws.front().size()), weights->denominator};
  for (std::size_t j = 0; j < laws.size(); ++j)
    for (std::size_t s = 0; s < law.numerators.size(); ++s)
      law.numerators[s] += weights->numerators[j] * laws[j].numerators[s];
  return reduced(law, deadline);
}

Matrix frequency_vectors(const KnownLaws& known) {
  const Support actions = played_in(known.words, {});
  Matrix vectors = known.laws;
  for (std::size_t j = 0; j < vectors.size(); ++j) {
    for (std::size_t i = 0; i < actions.size(); ++i) {
      const std::size_t s = known.varying[i];
      if (known.words[j][i] != actions[i].front()) vectors[j][s] = 0;
      for (std::size_t k = 1; k < actions[i].size(); ++k)
        vectors[j].push_back(known.words[j][i] == actions[i][k] ? known.laws[j][s] : 0);
    }
  }
  return vectors;
}

std::optional<Vector> ortner_dependence(const KnownLaws& known) {
  Matrix vectors = frequency_vectors(known);
  Vector scales;
  for (Vector& vector : vectors) {
    scales.emplace_back(common_denominator(vector));
    for (Rational& x : vector) x *= scales.back();
  }
  const Matrix relations = kernel(transposed(vectors), vectors.size());
  if (relations.empty()) return std::nullopt;
  for (std::size_t j = 0; j < scales.size(); ++j) scales[j] *= relations.front()[j];
  const Rational leading = sparse(scales).front().value;
  for (Rational& x : scales) x /= leading;
  return scales;
}

}  // namespace pomgeo
