// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/claims/ortner.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "claims/support.hpp"

namespace pomgeo {
namespace {

constexpr std::size_t most_listed_targets = 64;
constexpr std::size_t most_picked_policies = 256;

Datum describe_target(const Combination& target) {
  Word word;
  Matrix laws;
  std::size_t actions = 2;
  for (const SparseRow& law : target) actions = std::max(actions, law.back().index + 1);
  for (const SparseRow& law : target) {
    if (law.size() == 1) word.push_back(law.front().index);
    laws.push_back(dense(law, actions));
  }
  if (word.size() == target.size()) return spelling(word);
  return actions == 2 ? Datum(transposed(laws).front()) : Datum(laws, Layout::matrix);
}

Names spellings(const std::vector<Word>& words) {
  Names names;
  for (const Word& word : words) names.push_back(spelling(word));
  return names;
}

std::optional<Finding> dependence_finding(const KnownLaws& known) {
  const std::optional<Vector> relation = ortner_dependence(known);
  if (!relation) return std::nullopt;
  return Finding{Verdict::inapplicable,
                 "The formula is 0/0 for every target: with these coefficients, the policies' "
                 "state-action frequencies sum to zero.",
                 {{"dependence", by_name(spellings(known.words), *relation)}}};
}

// By name, or else read as an index.
Indices places_in(const Names& names, const Names& items, std::string_view kind) {
  const Names indices = numbered(names.size());
  Indices places;
  for (const std::string& item : items) {
    std::size_t place = std::ranges::find(names, item) - names.begin();
    if (place == names.size()) place = std::ranges::find(indices, item) - indices.begin();
    if (place == names.size()) throw InputError(fmt::format("there is no {} \"{}\"", kind, item));
    if (std::ranges::count(places, place) > 0)
      throw InputError(fmt::format("the {} \"{}\" is named twice", kind, item));
    places.push_back(place);
  }
  return places;
}

// The named states, or else the first `count`. A count of 0 fits any.
Indices varying_states(const Names& states, const Names& named, std::size_t count) {
  if (count > states.size())
    throw InputError(
        fmt::format("the policies cover {} states, but there are only {}", count, states.size()));
  Indices varying = named.empty() ? first_indices(count) : places_in(states, named, "state");
  if (count > 0 && varying.size() != count)
    throw InputError(fmt::format("the policies cover {} states, but {} are named as varying", count,
                                 varying.size()));
  return varying;
}

// The policies of an MDP that play a base action outside the varying states.
class WordFamily {
 public:
  WordFamily(const Pomdp& model, const OrtnerRequest& request) : model_(model) {
    const std::size_t length =
        request.policies.empty() ? request.target.size() : request.policies.front().size();
    varying_ = varying_states(model.states(), request.varying, length);
    if (varying_.empty()) varying_ = states_with_a_choice();
    base_ = base_actions(request.base);
  }

  [[nodiscard]] const Indices& varying() const { return varying_; }

  [[nodiscard]] Support available_actions() const {
    Support actions;
    for (const std::size_t w : varying_) {
      Indices& named = actions.emplace_back(model_.actions_in(w));
      while (named.size() > 1 && named.back() >= most_word_actions) named.pop_back();
    }
    return actions;
  }

  [[nodiscard]] Chain chain_of(const Combination& combination) const {
    Matrix by_state = zero_matrix(model_.state_count(), model_.action_count());
    std::vector<SparseRow> laws = combination_of(base_);
    for (std::size_t i = 0; i < varying_.size(); ++i) laws[varying_[i]] = combination[i];
    for (std::size_t w = 0; w < laws.size(); ++w) {
      for (const auto& [a, probability] : laws[w]) {
        if (a >= model_.action_count() || !model_.available(w, a))
          throw InputError(
              fmt::format("state \"{}\" has no action with the index {}", model_.states()[w], a));
        by_state[w][a] = probability;
      }
    }
    return state_policy_chain(model_, by_state).chain;
  }

  // Empty if the chain has several recurrent classes.
  [[nodiscard]] Vector law_of(const Combination& combination, const Deadline& deadline) const {
    const Chain chain = chain_of(combination);
    const std::vector<RecurrentClass> classes = recurrent_classes(chain);
    return classes.size() == 1 ? stationary_law(chain, classes.front().states, deadline) : Vector{};
  }

  [[nodiscard]] KnownLaws known(std::vector<Word> words, const ClaimOptions& options) const {
    Matrix laws(words.size());
    claims::in_parallel(words.size(), options.threads, [&](std::size_t j) {
      laws[j] = law_of(combination_of(words[j]), options.deadline);
    });
    return {varying_, std::move(words), std::move(laws)};
  }

  [[nodiscard]] Finding not_unichain(const Combination& combination) const {
    return {Verdict::inapplicable,
            "The theorem needs one stationary law for each policy, and this one has several.",
            {{"multichain_policy", describe_target(combination)},
             {"recurrent_classes",
              describe_classes(model_, recurrent_classes(chain_of(combination)))}}};
  }

 private:
  // A state that is transient even under full support has no mass to tell its actions apart.
  [[nodiscard]] Indices states_with_a_choice() const {
    Indices states;
    for (const RecurrentClass& closed : recurrent_classes(graph_of(model_, full_support(model_))))
      for (const std::size_t w : closed.states)
        if (model_.actions_in(w).size() > 1 && model_.actions_in(w)[1] < most_word_actions)
          states.push_back(w);
    std::ranges::sort(states);
    return states;
  }

  [[nodiscard]] Word base_actions(const std::optional<std::string>& text) const {
    Word base;
    Indices others;
    for (std::size_t w = 0; w < model_.state_count(); ++w) {
      base.push_back(model_.actions_in(w).front());
      if (std::ranges::count(varying_, w) == 0) others.push_back(w);
    }
    if (!text) return base;
    const bool is_word = std::ranges::count(model_.actions(), *text) == 0 &&
                         (text->size() == base.size() || text->size() == others.size());
    if (is_word && text->size() == base.size()) return parse_word(*text);
    const Word word = is_word
                          ? parse_word(*text)
                          : Word(others.size(), places_in(model_.actions(), {*text}, "action")[0]);
    for (std::size_t i = 0; i < others.size(); ++i) base[others[i]] = word[i];
    return base;
  }

  const Pomdp& model_;
  Indices varying_;
  Word base_;
};

Word word_at(const Support& actions, const Indices& places) {
  Word word;
  for (std::size_t i = 0; i < actions.size(); ++i) word.push_back(actions[i][places[i]]);
  return word;
}

Word seeded_word(const Support& actions, Generator& generator) {
  Word word;
  for (const Indices& choices : actions) word.push_back(choices[generator.below(choices.size())]);
  return word;
}

// One policy and its neighbours are independent if they visit every varying state. Otherwise
// seeded words may supply what they lack.
KnownLaws independent_policies(const WordFamily& family, const ClaimOptions& options) {
  const Support actions = family.available_actions();
  std::vector<Word> words{word_at(actions, Indices(actions.size()))};
  for (std::size_t i = 0; i < actions.size(); ++i) {
    for (std::size_t k = 1; k < actions[i].size(); ++k) {
      words.push_back(words.front());
      words.back()[i] = actions[i][k];
    }
  }
  KnownLaws pool = family.known(words, options);
  const Vector& first = pool.laws.front();
  if (std::ranges::any_of(pool.laws, &Vector::empty) ||
      std::ranges::all_of(pool.varying, [&](std::size_t w) { return first[w] > 0; }))
    return pool;

  Generator generator(options.seed);
  std::vector<Word> extra(4 * words.size() + 16);
  for (Word& word : extra) word = seeded_word(actions, generator);
  KnownLaws more = family.known(extra, options);
  if (std::ranges::any_of(more.laws, &Vector::empty)) return more;
  std::ranges::copy(more.words, std::back_inserter(pool.words));
  std::ranges::copy(more.laws, std::back_inserter(pool.laws));
  Indices picked = independent_columns(transposed(frequency_vectors(pool)));
  if (picked.size() < words.size()) picked = first_indices(words.size());
  return {pool.varying, entries_at(pool.words, picked), entries_at(pool.laws, picked)};
}

struct Targets {
  std::vector<Combination> combinations;
  bool exhaustive = false;
};

Targets deterministic_targets(const Support& actions, const ClaimOptions& options) {
  Integer count = 1;
  for (const Indices& choices : actions) count *= choices.size();
  Targets targets{{}, count <= most_combinations};
  if (targets.exhaustive) {
    Indices places(actions.size());
    do targets.combinations.push_back(combination_of(word_at(actions, places)));
    while (next_choice(places, actions));
    return targets;
  }
  Generator generator(options.seed);
  while (targets.combinations.size() < options.ortner.samples)
    targets.combinations.push_back(combination_of(seeded_word(actions, generator)));
  return targets;
}

Targets randomised_targets(const Support& actions, const ClaimOptions& options) {
  Generator generator(options.seed);
  Targets targets{std::vector<Combination>(options.ortner.samples), false};
  for (Combination& target : targets.combinations) {
    for (const Indices& choices : actions) {
      SparseRow shares;
      for (int part = 0; part < 6; ++part)
        shares.push_back({choices[generator.below(choices.size())], ratio(1, 6)});
      target.push_back(merged(std::move(shares)));
    }
  }
  return targets;
}

Finding check_targets(const WordFamily& family, const KnownLaws& known, const Targets& targets,
                      const ClaimOptions& options) {
  const std::size_t count = targets.combinations.size();
  std::vector<Finding> findings(count);
  const auto check = [&](std::size_t t) {
    const Combination& target = targets.combinations[t];
    const Vector direct = family.law_of(target, options.deadline);
    findings[t] = direct.empty() ? family.not_unichain(target)
                                 : judge_ortner(known, target, direct, options.deadline);
    if (findings[t].verdict == Verdict::holds && count > most_listed_targets)
      findings[t].evidence = {};
  };
  // A dependence shows at the first target.
  check(0);
  if (count == 1 || findings[0].verdict != Verdict::holds) return findings[0];
  claims::in_parallel(count - 1, options.threads, [&](std::size_t t) { check(t + 1); });
  for (const Verdict verdict : {Verdict::fails, Verdict::inapplicable})
    if (const auto found = std::ranges::find(findings, verdict, &Finding::verdict);
        found != findings.end())
      return *found;

  Record evidence{{"combinations", count}, {"exhaustive", targets.exhaustive}};
  Table rows;
  for (Finding& finding : findings) rows.emplace_back(std::move(finding.evidence));
  if (count <= most_listed_targets) evidence.add("targets", std::move(rows));
  // No sample decides the rest. One non-zero denominator does, by the argument in docs/ortner.md.
  return {Verdict::holds,
          targets.exhaustive
              ? fmt::format("The formula equals the direct solve for all {} combinations.", count)
              : fmt::format("The policies are independent, which proves the formula for every "
                            "combination with one recurrent class. It equals the direct solve for "
                            "{} seeded ones.",
                            count),
          std::move(evidence)};
}

Finding check_family(const Pomdp& model, const ClaimOptions& options,
                     Targets (*default_targets)(const Support&, const ClaimOptions&)) {
  const OrtnerRequest& request = options.ortner;
  if (request.samples == 0 || request.samples > 1'000'000)
    throw InputError("the number of samples must be from 1 to 1000000");
  const bool named = !request.policies.empty();
  Support actions = named ? combined_actions(request.policies, request.target) : Support{};
  const WordFamily family(model, request);
  if (family.varying().empty())
    return {Verdict::inapplicable, "No recurrent state has a choice of actions."};
  if (!named) actions = family.available_actions();
  if (!named && stochasticity(actions) > most_picked_policies)
    return claims::too_large(spelt(fmt::format(
        "it picks up to {} policies, and --varying asks for fewer", most_picked_policies)));
  const KnownLaws known =
      named ? family.known(request.policies, options) : independent_policies(family, options);

  const auto multichain = std::ranges::find_if(known.laws, &Vector::empty);
  if (multichain != known.laws.end())
    return family.not_unichain(combination_of(known.words[multichain - known.laws.begin()]));
  const Targets targets =
      request.target.empty() ? default_targets(actions, options) : Targets{{request.target}, true};
  Finding finding = check_targets(family, known, targets, options);
  const auto visits_all = [](const Vector& law) { return std::ranges::count(law, 0) == 0; };
  finding.evidence = Record{{"states", model.states()},
                            {"varying", entries_at(model.states(), known.varying)},
                            {"policies", spellings(known.words)},
                            {"irreducible", std::ranges::all_of(known.laws, visits_all)}}
                         .append(finding.evidence)
                         .add("laws", by_name(spellings(known.words), known.laws, Layout::lines));
  return finding;
}

}  // namespace

Finding check_ortner(const Pomdp& model, const ClaimOptions& options) {
  return check_family(model, options, deterministic_targets);
}

Finding check_ortner_randomised(const Pomdp& model, const ClaimOptions& options) {
  return check_family(model, options, randomised_targets);
}

Finding judge_ortner(const KnownLaws& known, const Combination& target, const Vector& direct,
                     const Deadline& deadline) {
  Record evidence{{"target", describe_target(target)}};
  if (const std::optional<Vector> formula = ortner_formula(known, target, deadline))
    return claims::decided(*formula == direct, "The formula equals the direct solve.",
                           "The formula differs from the direct solve.",
                           evidence.add("formula", *formula).add("direct", direct));
  Finding finding = dependence_finding(known).value_or(
      Finding{Verdict::fails, "The formula is 0/0, although the policies are independent."});
  finding.evidence = evidence.add("direct", direct).append(finding.evidence);
  return finding;
}

Finding apply_ortner(const LawFile& file, const OrtnerRequest& request, const Deadline& deadline) {
  const Combination& target = request.target;
  if (target.empty())
    throw InputError(spelt("the formula needs a target: give --target or --lambda"));
  KnownLaws known{
      varying_states(file.states, request.varying.empty() ? file.varying : request.varying,
                     target.size()),
      {},
      file.laws};
  for (const std::string& text : file.policies) known.words.push_back(parse_word(text));
  const std::optional<Vector> law = ortner_formula(known, target, deadline);
  if (law && std::ranges::min(*law) >= 0)
    return {Verdict::holds,
            "This is the target's law in every unichain MDP that has the given laws.",
            {{"target", describe_target(target)}, {"law", by_name(file.states, *law)}}};
  if (!law)
    if (std::optional<Finding> finding = dependence_finding(known)) return *finding;
  throw InputError("no unichain MDP has these laws: the formula gives no distribution");
}

}  // namespace pomgeo
