// SPDX-License-Identifier: GPL-3.0-or-later
// Ortner's note on stationary distributions.
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/chain/ortner_terms.hpp>
#include <pomgeo/claims/ortner.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/polytope/general.hpp>

#include <algorithm>

#include "study/paper_items.hpp"

namespace pomgeo::study {
namespace {

const Names example_policies{"000", "010", "101", "110"};

std::vector<Word> words_of(const Names& texts) {
  std::vector<Word> words;
  for (const std::string& text : texts) words.push_back(parse_word(text));
  return words;
}

Combination playing(std::string_view word) { return combination_of(parse_word(word)); }

Finding formula_on(const Pomdp& model, const Names& policies, Combination target = {}) {
  ClaimOptions options;
  options.ortner = {words_of(policies), std::move(target)};
  return check_ortner(model, options);
}

Matrix direct_laws(const Pomdp& mdp, const Names& policies) {
  Matrix laws;
  for (const Word& word : words_of(policies))
    laws.push_back(stationary_laws(policy_chain(mdp, deterministic_policy(mdp, word)).chain).at(0));
  return laws;
}

// The numerators of Theorem 2.1 for Example 2.2, summed over permutations.
Vector permutation_sums(const Matrix& laws) {
  const OrtnerExpansion expansion = expand_ortner(words_of(example_policies), playing("111"));
  Vector sums(laws.front().size());
  for (std::size_t s = 0; s < sums.size(); ++s) {
    for (const auto& [coefficient, permutation] : expansion.terms) {
      Rational product = coefficient;
      for (std::size_t j = 0; j < laws.size(); ++j)
        product *= laws[j][permutation[j] + 1 == laws.size() ? s : permutation[j]];
      sums[s] += product;
    }
  }
  return sums;
}

Outcome printed_denominator(const ClaimOptions& /*options*/) {
  const Pomdp mdp = witness("ortner-example-2-2");
  const Vector direct = direct_laws(mdp, {"111"}).front();
  Vector law = permutation_sums(direct_laws(mdp, example_policies));
  // As printed, the sum over s' adds the numerator at s once for each state.
  for (Rational& numerator : law) numerator /= Rational(numerator * law.size());
  return {law == direct, {{"as_printed", law}, {"direct", direct}}};
}

Outcome sum_is_a_determinant(const ClaimOptions& /*options*/) {
  const Matrix laws = direct_laws(witness("ortner-example-2-2"), example_policies);
  Vector law = permutation_sums(laws);
  const Rational total = sum(law);
  for (Rational& x : law) x /= total;
  return {ortner_formula({{0, 1, 2}, words_of(example_policies), laws}, playing("111")) == law,
          {{"law", law}}};
}

Outcome five_terms(const ClaimOptions& /*options*/) {
  const Pomdp mdp = witness("ortner-example-2-2");
  const Matrix laws = direct_laws(mdp, example_policies);
  const auto [a, b, c, d] = std::tie(laws[0], laws[1], laws[2], laws[3]);
  const Vector weights{b[0] * c[1] * d[2], -a[0] * c[1] * d[2], -a[1] * b[0] * d[2],
                       a[0] * b[2] * c[1] - a[2] * b[0] * c[1]};
  Vector law;
  for (const Vector& at_state : transposed(laws))
    law.emplace_back(dot(weights, at_state) / sum(weights));
  return {law == direct_laws(mdp, {"111"}).front(), {{"law", law}}};
}

Outcome any_three_of_two_states(const ClaimOptions& /*options*/) {
  const Names all{"00", "01", "10", "11"};
  std::size_t sufficient = 0;
  for (const std::string& left_out : all) {
    Names three = all;
    std::erase(three, left_out);
    sufficient += formula_on(witness("ortner-example-2-2"), three).verdict == Verdict::holds;
  }
  return {sufficient == all.size(), {{"triples_that_do", sufficient}}};
}

Outcome distinct_is_enough(std::string_view model, const Names& policies, std::string_view target) {
  Outcome outcome =
      outcome_of(formula_on(witness(model), policies, playing(target)), {"dependence", "direct"});
  Matrix points;
  for (const Word& word : words_of(policies)) points.emplace_back(word.begin(), word.end());
  outcome.computed.add("affine_dimension_of_the_words", affine_dimension(points))
      .add("model", model);
  return outcome;
}

Outcome laws_determine(const std::string& pair, const Names& policies, const std::string& target) {
  const Pomdp first = witness(pair + "-a");
  const Pomdp second = witness(pair + "-b");
  const Matrix laws{direct_laws(first, {target}).front(), direct_laws(second, {target}).front()};
  const bool same_data = direct_laws(first, policies) == direct_laws(second, policies);
  return {!same_data || laws[0] == laws[1],
          {{"models", pair + "-a and -b"},
           {"agree_on", policies},
           {"target", target},
           {"its_laws", Datum(laws, Layout::matrix)}}};
}

Outcome three_actions(const ClaimOptions& options) {
  RandomModelOptions family;
  family.states = family.actions = 3;
  return outcome_of(check_ortner(random_model(family, options.seed)), {"policies", "combinations"});
}

}  // namespace

PaperItems ortner_items() {
  const std::string theorem = "Ortner, Theorem 2.1";
  const std::string distinct = "Any n+1 distinct policies will do.";
  const std::string independent =
      "Their state-action frequencies must be linearly independent; else the formula is 0/0.";
  const std::string determined = "The laws of n+1 distinct policies determine all the others.";
  const auto dependent = [&](const char* model, const Names& policies, const char* target) {
    return PaperItem{theorem, distinct,
                     [=](const auto&) { return distinct_is_enough(model, policies, target); },
                     independent};
  };
  const auto valid = [](const char* model, const Names& policies, const Combination& target) {
    return [=](const auto&) {
      return outcome_of(formula_on(witness(model), policies, target),
                        {"target", "formula", "direct"});
    };
  };
  return {
      {"Ortner, Theorems 2.1 and 2.3", "The denominator sums mu_k(s) over the states s'.",
       printed_denominator, "It must be mu_k(s')."},
      {theorem, "(Not printed.) The sum over permutations is one determinant.",
       sum_is_a_determinant},
      {"Ortner, Example 2.2", "Five terms give mu_111 from mu_000, mu_010, mu_101 and mu_110.",
       five_terms},
      {"Ortner, Theorem 2.3", "The formula covers randomised policies.",
       valid("ortner-example-2-2", example_policies,
             combination_from_lambda({Vector{ratio(1, 3)}, Vector{ratio(1, 2)}, Vector{0}}))},
      {theorem, distinct + " Here n = 2, and the chains are irreducible.", any_three_of_two_states},
      dependent("ortner-same-data-a", {"000", "001", "110", "111"}, "010"),
      dependent("ortner-structural-n4", {"0000", "0100", "1000", "1100", "0011"}, "1111"),
      dependent("ortner-affine-independent-n4", {"0000", "0001", "0110", "1010", "1111"}, "1100"),
      {theorem, determined,
       [](const auto&) {
         return laws_determine("ortner-same-data", {"000", "001", "110", "111"}, "010");
       },
       "Only independent ones do."},
      {theorem, "(Not printed.) Independent policies will do with transient states too.",
       valid("ortner-transient-a", {"00", "10", "11"}, playing("01"))},
      {theorem, determined + " Here n = 2, with transient states.",
       [](const auto&) { return laws_determine("ortner-transient", {"00", "01", "10"}, "11"); },
       "The paper's \"unichain\" means irreducible. With transient states, dependence is "
       "commoner."},
      {theorem, "(Not printed.) With m_i actions in state i, 1 + sum (m_i - 1) policies will do.",
       three_actions}};
}

}  // namespace pomgeo::study
