// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Ortner's formula: the stationary law of any combination of some policies of an MDP, from the
// laws of those policies alone. Nothing here sees a transition matrix.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>

#include <optional>
#include <string_view>

namespace pomgeo {

/// [i] is the action in the i-th varying state.
using Word = Indices;

/// [i] is the law of the action in the i-th varying state.
using Combination = std::vector<SparseRow>;

inline constexpr std::size_t most_word_actions = 36;

/// One character for each action: 0 to 9, then a to z.
/// @throws InputError for any other character, or an action past z.
[[nodiscard]] Word parse_word(std::string_view text);
[[nodiscard]] std::string spelling(const Word& word);

[[nodiscard]] Combination combination_of(const Word& word);

/// Row i is the probability of action 0 alone, with the rest on action 1, or a whole law.
/// @throws InputError if a row is neither.
[[nodiscard]] Combination combination_from_lambda(const Matrix& lambda);

/// Policies that agree outside the varying states, each with its stationary law.
struct KnownLaws {
  Indices varying;
  std::vector<Word> words;
  Matrix laws;
};

/// The m_i actions that the words and the target, which may be empty, play in each varying state.
/// Where they all agree, action 0 or 1 is added if that makes the count below right.
/// @throws InputError unless the words are distinct, equally long and 1 + sum (m_i - 1) in number.
[[nodiscard]] Support combined_actions(const std::vector<Word>& words, const Combination& target);

/// det[M | mu_j(s)] / det[M | 1] for every state s, by one solve; nothing if that is 0/0.
/// Row j of M holds mu_j(s_i) (target_i(a) - [word_j(i) = a]) for all but one action a of each
/// varying state.
[[nodiscard]] std::optional<Vector> ortner_formula(const KnownLaws& known,
                                                   const Combination& target,
                                                   const Deadline& deadline = {});

/// Row j is the vector mu_j(s) [policy j plays a in s], less the entries that vanish in all rows.
[[nodiscard]] Matrix frequency_vectors(const KnownLaws& known);

/// Coefficients, not all zero, under which the frequency vectors sum to zero, if there are any.
/// In a unichain MDP there are exactly when the formula is 0/0, whatever the target.
[[nodiscard]] std::optional<Vector> ortner_dependence(const KnownLaws& known);

}  // namespace pomgeo
