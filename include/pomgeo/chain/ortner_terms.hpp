// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Ortner's formula expanded over permutations, as his paper prints it.
#include <pomgeo/chain/ortner.hpp>

namespace pomgeo {

struct OrtnerExpansion {
  /// The columns of M: a varying state, by its place, and one of its actions.
  struct Column {
    std::size_t place = 0;
    std::size_t action = 0;
  };
  /// coefficient * product over j of mu_j(the state of column permutation[j]). The one policy
  /// whose column is past the last gives mu_j(s) in the numerator, and 1 in the denominator.
  struct Term {
    Rational coefficient;
    Indices permutation;
  };

  std::vector<Word> words;
  /// If empty, the target is symbolic, and each column also gives the factor
  /// lambda - [policy j plays its action].
  Combination target;
  std::vector<Column> columns;
  /// Those that do not vanish, by the policy that gives mu_j(s).
  std::vector<Term> terms;
};

/// @throws InputError as `combined_actions` does, or past 12 policies or 5,040 terms.
[[nodiscard]] OrtnerExpansion expand_ortner(const std::vector<Word>& words,
                                            const Combination& target);

}  // namespace pomgeo
