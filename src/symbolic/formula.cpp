// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/class_search.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/symbolic/formula.hpp>

#include <algorithm>

#include "symbolic/factor_pool.hpp"
#include "symbolic/tree_weights.hpp"

namespace pomgeo {
namespace {

using algebra::Mpoly, algebra::Mpolys, algebra::Quotient;

/// The search for a policy that splits the chain gives up after about a second.
constexpr std::size_t most_split_search_steps = 100'000'000;

/// Everything but the functions.
Formula formula_outline(const Pomdp& model, const FormulaOptions& options) {
  Formula result;
  result.face = options.face.value_or(full_support(model));
  const Graph graph = graph_of(model, result.face);
  result.reachable = reachable(graph, support_of(sparse(model.start())));
  const auto is_reached = [&](std::size_t w) {
    return std::ranges::binary_search(result.reachable, w);
  };
  for (std::size_t s = 0; s < model.observation_count(); ++s)
    if (std::ranges::any_of(model.states_behind(s), is_reached, &SparseEntry::index))
      for (std::size_t i = 0; i + 1 < result.face[s].size(); ++i)
        result.variables.push_back({s, result.face[s][i]});
  if (result.reachable.size() > 1000 || result.variables.size() > 200)
    throw InputError("a formula is limited to 1000 reachable states and 200 variables, not " +
                     std::to_string(result.reachable.size()) + " and " +
                     std::to_string(result.variables.size()) +
                     spelt("; --support restricts it to a face"));
  if (model.is_discounted()) return result;
  for (RecurrentClass& found : classes_among(recurrent_classes(graph), result.reachable))
    result.classes.push_back(std::move(found.states));
  result.holds_everywhere = find_extra_class(model, result.face, result.reachable,
                                             most_split_search_steps, options.deadline)
                                .none_exists;
  return result;
}

/// The part of the law on a closed set: `share` times the weights over their total.
struct LawPart {
  Indices states;
  Mpolys weights;
  Mpoly total;
  Quotient share;
};

class FormulaBuilder {
 public:
  FormulaBuilder(const Pomdp& model, const FormulaOptions& options)
      : model_(model),
        result_(formula_outline(model, options)),
        ring_(result_.variables.size(), options.deadline,
              spelt("the formula is too large to work out; --support restricts it to a face")),
        one_(ring_, 1),
        variables_on_(model.observation_count()) {
    for (std::size_t i = 0; i < result_.variables.size(); ++i)
      variables_on_[result_.variables[i].observation].push_back(i);
  }

  Formula build(bool with_law) {
    const std::vector<LawPart> parts = law_parts();
    symbolic::FactorPool pool;
    result_.reward = reward(parts, pool);
    if (with_law) result_.law.resize(model_.state_count());
    for (const LawPart& part : parts)
      for (std::size_t i = 0; with_law && i < part.states.size(); ++i)
        result_.law[part.states[i]] = pool.add(shared(part, part.weights[i]));
    result_.factors = pool.plain();
    return std::move(result_);
  }

 private:
  /// A linear form in the policy: the constant at index 0, and variable i at i + 1.
  using Form = SparseRow;

  /// Adds weight times the probability of action a in state w.
  void add_chance(Form& form, std::size_t w, std::size_t a, const Rational& weight) const {
    for (const auto& [s, seen] : model_.sensor(w)) {
      const bool is_rest = a == result_.face[s].back();
      if (is_rest) form.push_back({0, weight * seen});
      for (const std::size_t i : variables_on_[s])
        if (is_rest || result_.variables[i].action == a)
          form.push_back({i + 1, weight * seen * (is_rest ? -1 : 1)});
    }
  }

  /// Scales the forms to integer polynomials by one factor, which is returned.
  Integer integral(const std::map<std::size_t, Form>& forms,
                   std::map<std::size_t, Mpoly>& polynomials) const {
    Integer scale = 1;
    for (const auto& [key, form] : forms)
      for (const SparseEntry& item : merged(form)) scale = lcm(scale, item.value.get_den());
    for (const auto& [key, form] : forms) {
      for (const auto& [index, value] : merged(form)) {
        Mpoly term = index == 0 ? one_ : Mpoly::variable(ring_, index - 1);
        polynomials.try_emplace(key, ring_).first->second += term *= Integer(value * scale);
      }
    }
    return scale;
  }

  /// The stationary weights, up to a factor, of a chain whose first nodes are `states`. After them
  /// come an exit for each of `exits`, and, with any exit or a discount, a node that starts anew.
  [[nodiscard]] Mpolys stationary_weights(const Indices& states,
                                          const std::vector<Indices>& exits) const {
    Indices node(model_.state_count());
    for (std::size_t i = 0; i < states.size(); ++i) node[states[i]] = i;
    for (std::size_t i = 0; i < exits.size(); ++i)
      for (const std::size_t w : exits[i]) node[w] = states.size() + i;
    const std::size_t restart = states.size() + exits.size();
    std::vector<std::map<std::size_t, Form>> forms(restart);
    for (std::size_t i = 0; i < states.size(); ++i) {
      for (const std::size_t a : model_.actions_in(states[i]))
        for (const auto& [next, chance] : model_.transition(states[i], a))
          add_chance(forms[i][node[next]], states[i], a, chance * model_.discount());
      forms[i].erase(i);
      if (model_.is_discounted()) forms[i][restart] = {{0, 1 - model_.discount()}};
    }
    for (std::size_t i = states.size(); i < restart; ++i) forms[i][restart] = {{0, 1}};
    if (model_.is_discounted() || !exits.empty()) {
      forms.emplace_back();
      for (const auto& [w, chance] : sparse(model_.start()))
        forms.back()[node[w]].push_back({0, chance});
    }
    // Speeding a node up by a factor divides its weight by that factor.
    symbolic::Rates rates(forms.size());
    std::vector<Integer> speeds(forms.size());
    for (std::size_t i = 0; i < forms.size(); ++i) speeds[i] = integral(forms[i], rates[i]);
    Mpolys weights = symbolic::tree_weights(rates, ring_);
    weights.resize(restart, one_);
    for (std::size_t i = 0; i < restart; ++i) weights[i] *= speeds[i];
    return weights;
  }

  [[nodiscard]] Mpoly sum_of(const Mpolys& terms) const {
    Mpoly total(ring_);
    for (const Mpoly& term : terms) total += term;
    return total;
  }

  [[nodiscard]] LawPart law_on(const Indices& states, Quotient share) const {
    Mpolys weights = stationary_weights(states, {});
    Mpoly total = sum_of(weights);
    return {states, std::move(weights), std::move(total), std::move(share)};
  }

  /// With several classes, each one's share is how often a chain that starts anew from every class
  /// passes through it.
  [[nodiscard]] std::vector<LawPart> law_parts() const {
    const std::vector<Indices>& classes = result_.classes;
    if (model_.is_discounted()) {
      const bool myopic = model_.discount() == 0;
      return {
          law_on(myopic ? support_of(sparse(model_.start())) : result_.reachable, {one_, one_})};
    }
    if (classes.size() == 1) return {law_on(classes.front(), {one_, one_})};
    Indices transient = result_.reachable;
    for (const Indices& states : classes)
      std::erase_if(transient,
                    [&](std::size_t w) { return std::ranges::binary_search(states, w); });
    Mpolys passes = stationary_weights(transient, classes);
    passes.erase(passes.begin(), passes.begin() + std::ssize(transient));
    const Mpoly total = sum_of(passes);
    std::vector<LawPart> parts;
    parts.reserve(classes.size());
    for (std::size_t i = 0; i < classes.size(); ++i)
      parts.push_back(law_on(classes[i], Quotient{passes[i], total}.reduced()));
    return parts;
  }

  static Quotient shared(const LawPart& part, const Mpoly& weight) {
    return Quotient{weight * part.share.numerator, part.total * part.share.denominator}.reduced();
  }

  RationalFunction reward(const std::vector<LawPart>& parts, symbolic::FactorPool& pool) const {
    std::map<std::size_t, Form> forms;
    for (const std::size_t w : result_.reachable)
      for (const std::size_t a : model_.actions_in(w))
        add_chance(forms[w], w, a, model_.reward(w, a));
    std::map<std::size_t, Mpoly> earned;
    const Rational scale = model_.criterion().horizon() / integral(forms, earned);
    Quotient total{Mpoly(ring_), one_};
    for (const LawPart& part : parts) {
      Mpoly weighted(ring_);
      for (std::size_t i = 0; i < part.states.size(); ++i)
        if (earned.contains(part.states[i]))
          weighted += earned.at(part.states[i]) * part.weights[i];
      const Quotient more = shared(part, weighted);
      total = total.numerator.is_zero() ? more : total + more;
    }
    return pool.add(std::move(total), scale);
  }

  const Pomdp& model_;
  Formula result_;
  algebra::Ring ring_;
  Mpoly one_;
  std::vector<Indices> variables_on_;
};

}  // namespace

std::optional<Rational> Formula::value_at(const RationalFunction& function,
                                          const Policy& policy) const {
  Vector point;
  for (const auto& [s, a] : variables) point.push_back(policy[s][a]);
  Vector bases(factors.size());
  for (const auto& [base, exponent] : function.powers) {
    bases[base] = value_of(factors[base], point);
    if (exponent < 0 && bases[base] == 0) return std::nullopt;
  }
  return value_of(function, bases);
}

Formula formula(const Pomdp& model, const FormulaOptions& options) {
  return FormulaBuilder(model, options).build(options.with_law);
}

}  // namespace pomgeo
