// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/describe.hpp>
#include <pomgeo/claims/chain_structure.hpp>

#include <algorithm>
#include <numeric>

namespace pomgeo {
namespace {

enum class ChainProperty { irreducible, unichain };

// Branches on the action of one observation at a time. Its bound lets each state choose alone.
class BreachSearch {
 public:
  BreachSearch(const Pomdp& model, ChainProperty property, const Deadline& deadline,
               std::size_t most_steps)
      : model_(model),
        property_(property),
        deadline_(deadline),
        steps_left_(most_steps),
        allowed_(full_support(model)),
        moves_into_(model.state_count()) {
    for (std::size_t w = 0; w < model.state_count(); ++w) {
      for (const std::size_t a : model.actions_in(w)) {
        for (const SparseEntry& next : model.transition(w, a))
          moves_into_[next.index].emplace_back(w, a);
        pass_steps_ += model.transition(w, a).size() + model.sensor(w).size();
      }
    }
  }

  // `fails` leaves a witness.
  Verdict run() {
    ++nodes_;
    const Indices escapable = avoidable_states();
    if (steps_left_ == 0) return Verdict::undecided;
    if (escapable.empty()) return Verdict::holds;
    if (guess(escapable.front())) return Verdict::fails;
    const std::optional<std::size_t> s = widest_open_observation();
    if (!s) return Verdict::holds;
    const Indices actions = allowed_[*s];
    for (const std::size_t a : actions) {
      allowed_[*s] = {a};
      if (const Verdict verdict = run(); verdict != Verdict::holds) return verdict;
    }
    allowed_[*s] = actions;
    return Verdict::holds;
  }

  [[nodiscard]] const Support& witness() const { return witness_; }
  [[nodiscard]] std::size_t nodes() const { return nodes_; }

 private:
  // The states that can stay clear of some others for ever, and the actions that do not.
  struct Refuge {
    std::vector<bool> lost;
    std::vector<std::vector<bool>> leaves;
  };

  Refuge refuge_from(const Indices& avoided) {
    deadline_.check();
    steps_left_ -= std::min(steps_left_, pass_steps_);
    const std::size_t count = model_.state_count();
    Refuge refuge{std::vector<bool>(count), {count, std::vector<bool>(model_.action_count())}};
    Indices pending = avoided;
    for (const std::size_t w : avoided) refuge.lost[w] = true;
    while (!pending.empty()) {
      const std::size_t next = pending.back();
      pending.pop_back();
      for (const auto& [w, a] : moves_into_[next]) {
        if (refuge.lost[w] || refuge.leaves[w][a]) continue;
        refuge.leaves[w][a] = true;
        refuge.lost[w] = std::ranges::any_of(model_.sensor(w), [&, state = w](const auto& seen) {
          return !staying_action(refuge, state, seen.index);
        });
        if (refuge.lost[w]) pending.push_back(w);
      }
    }
    return refuge;
  }

  [[nodiscard]] std::optional<std::size_t> staying_action(const Refuge& refuge, std::size_t w,
                                                          std::size_t s) const {
    for (const std::size_t a : allowed_[s])
      if (!refuge.leaves[w][a]) return a;
    return std::nullopt;
  }

  // Empty if that proves the property here: a reducible chain avoids some state, and one with two
  // classes avoids each state from somewhere.
  Indices avoidable_states() {
    Indices states;
    for (std::size_t w = 0; w < model_.state_count() && steps_left_ > 0; ++w) {
      const bool avoidable = std::ranges::count(refuge_from({w}).lost, false) > 0;
      if (!avoidable && property_ == ChainProperty::unichain) return {};
      if (avoidable) states.push_back(w);
      if (avoidable && property_ == ChainProperty::irreducible) break;
    }
    return states;
  }

  // Exact once every observation has one action left.
  bool guess(std::size_t avoided) {
    witness_ = allowed_;
    for (Indices& actions : witness_) actions.resize(1);
    const auto classes = [&] { return recurrent_classes(graph_of(model_, witness_)); };
    const auto breaches = [&](const std::vector<RecurrentClass>& found) {
      return property_ == ChainProperty::unichain
                 ? found.size() > 1
                 : found.front().states.size() < model_.state_count();
    };
    const std::vector<RecurrentClass> first = classes();
    if (breaches(first)) return true;
    const Refuge refuge =
        refuge_from(property_ == ChainProperty::unichain ? first.front().states : Indices{avoided});
    for (std::size_t w = 0; w < model_.state_count(); ++w)
      if (!refuge.lost[w])
        for (const SparseEntry& seen : model_.sensor(w))
          witness_[seen.index] = {staying_action(refuge, w, seen.index).value()};
    return breaches(classes());
  }

  [[nodiscard]] std::optional<std::size_t> widest_open_observation() const {
    std::optional<std::size_t> best;
    for (std::size_t s = 0; s < allowed_.size(); ++s)
      if (allowed_[s].size() > 1 &&
          model_.states_behind(s).size() > (best ? model_.states_behind(*best).size() : 0))
        best = s;
    return best;
  }

  const Pomdp& model_;
  ChainProperty property_;
  Deadline deadline_;
  std::size_t steps_left_;
  std::size_t pass_steps_ = 0;
  std::size_t nodes_ = 0;
  Support allowed_;
  Support witness_;
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> moves_into_;
};

Finding check_chain_property(const Pomdp& model, ChainProperty property, const Deadline& deadline) {
  const bool unichain = property == ChainProperty::unichain;
  BreachSearch search(model, property, deadline, SIZE_MAX);
  if (search.run() == Verdict::holds)
    return {Verdict::holds,
            unichain ? "Every policy has one recurrent class."
                     : "Under every policy, every state reaches every other.",
            {{"cases_searched", search.nodes()}}};

  Indices choice;
  for (const Indices& actions : search.witness()) choice.push_back(actions.front());
  const auto classes = recurrent_classes(graph_of(model, search.witness()));
  return {Verdict::fails,
          unichain ? "This policy has several recurrent classes."
                   : "This policy has a recurrent class that misses some state.",
          {{"policy", describe_policy(model, deterministic_policy(model, choice))},
           {"recurrent_classes", describe_classes(model, classes)}}};
}

}  // namespace

Finding check_irreducible(const Pomdp& model, const ClaimOptions& options) {
  return check_chain_property(model, ChainProperty::irreducible, options.deadline);
}

Finding check_unichain(const Pomdp& model, const ClaimOptions& options) {
  return check_chain_property(model, ChainProperty::unichain, options.deadline);
}

Verdict unichain_hypothesis(const Pomdp& model, const Deadline& deadline) {
  constexpr std::size_t most_steps = 20'000'000;
  return BreachSearch(model, ChainProperty::unichain, deadline, most_steps).run();
}

}  // namespace pomgeo
