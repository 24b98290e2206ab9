// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/class_search.hpp>
#include <pomgeo/chain/evaluate.hpp>

#include <algorithm>

namespace pomgeo {
namespace {

enum class Breach { reducible, extra_class };

// Branches on the action of one observation at a time. Its bound lets each state choose alone.
class BreachSearch {
 public:
  BreachSearch(const Pomdp& model, Breach breach, Support face, Indices states,
               std::size_t most_steps, const Deadline& deadline)
      : model_(model),
        breach_(breach),
        deadline_(deadline),
        steps_left_(most_steps),
        allowed_(std::move(face)),
        states_(std::move(states)),
        classes_(classes_under(allowed_)),
        moves_into_(model.state_count()) {
    for (const std::size_t w : states_) {
      for (const std::size_t a : model.actions_in(w)) {
        for (const SparseEntry& next : model.transition(w, a))
          moves_into_[next.index].emplace_back(w, a);
        pass_steps_ += model.transition(w, a).size() + model.sensor(w).size();
      }
    }
  }

  ClassSearch run() {
    result_.none_exists = is_sound();
    return result_;
  }

 private:
  // The states that cannot stay clear of some others for ever, and the actions that do not.
  struct Refuge {
    std::vector<bool> lost;
    std::vector<bool> leaves;
  };

  // The states whose actions decide whether there is a breach, and one that it might avoid.
  struct Suspects {
    Indices states;
    std::size_t avoided = 0;
  };

  // Whether it is proved that no allowed policy is a breach.
  bool is_sound() {
    ++result_.cases;
    const Suspects suspects = breach_ == Breach::reducible ? avoidable_state() : loose_part();
    if (suspects.states.empty()) return true;
    if (guess(suspects.avoided) || steps_left_ == 0) return false;
    // Had the suspects no choice left, the bound would be exact and the guess a breach.
    const std::size_t s = widest_open_observation(suspects.states).value();
    const Indices actions = allowed_[s];
    for (const std::size_t a : actions) {
      allowed_[s] = {a};
      if (!is_sound()) return false;
    }
    allowed_[s] = actions;
    return true;
  }

  [[nodiscard]] std::vector<Indices> classes_under(const Support& face) const {
    std::vector<Indices> classes;
    for (RecurrentClass& found : classes_among(recurrent_classes(graph_of(model_, face)), states_))
      classes.push_back(std::move(found.states));
    return classes;
  }

  static Indices joined(const std::vector<Indices>& classes) {
    Indices states;
    for (const Indices& part : classes) states.insert(states.end(), part.begin(), part.end());
    return states;
  }

  Refuge refuge_from(Indices pending) {
    deadline_.check();
    steps_left_ -= std::min(steps_left_, pass_steps_);
    const std::size_t count = model_.state_count();
    Refuge refuge{std::vector<bool>(count), std::vector<bool>(count * model_.action_count())};
    for (const std::size_t w : pending) refuge.lost[w] = true;
    while (!pending.empty()) {
      const std::size_t next = pending.back();
      pending.pop_back();
      for (const auto& [w, a] : moves_into_[next]) {
        if (refuge.lost[w] || refuge.leaves[w * model_.action_count() + a]) continue;
        refuge.leaves[w * model_.action_count() + a] = true;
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
      if (!refuge.leaves[w * model_.action_count() + a]) return a;
    return std::nullopt;
  }

  // Those of `states` that might never reach any of `avoided`.
  Indices escaping(Indices states, Indices avoided) {
    const Refuge refuge = refuge_from(std::move(avoided));
    std::erase_if(states, [&](std::size_t w) { return refuge.lost[w]; });
    return states;
  }

  // A reducible chain avoids some state.
  Suspects avoidable_state() {
    for (const std::size_t w : states_)
      if (!escaping(states_, {w}).empty()) return {states_, w};
    return {};
  }

  // An extra class splits an old one, so that each of its states is avoided from somewhere in it,
  // or else avoids all the old ones.
  Suspects loose_part() {
    for (const Indices& part : classes_) {
      const auto is_hub = [&](std::size_t w) {
        return steps_left_ > 0 && escaping(part, {w}).empty();
      };
      if (part.size() > 1 && std::ranges::none_of(part, is_hub)) return {part};
    }
    return {escaping(states_, joined(classes_))};
  }

  // Tries the first allowed actions, and then steers whatever it can away from their classes.
  bool guess(std::size_t avoided) {
    Support pure = allowed_;
    for (Indices& actions : pure) actions.resize(1);
    const auto breaches = [&](const std::vector<Indices>& found) {
      return breach_ == Breach::reducible ? found.front().size() < states_.size()
                                          : found.size() > classes_.size();
    };
    if (const std::vector<Indices> first = classes_under(pure); !breaches(first)) {
      const Refuge refuge =
          refuge_from(breach_ == Breach::reducible ? Indices{avoided} : joined(first));
      for (const std::size_t w : states_)
        if (!refuge.lost[w])
          for (const SparseEntry& seen : model_.sensor(w))
            pure[seen.index] = {staying_action(refuge, w, seen.index).value()};
      if (!breaches(classes_under(pure))) return false;
    }
    result_.witness = joined(pure);
    return true;
  }

  [[nodiscard]] std::optional<std::size_t> widest_open_observation(const Indices& states) const {
    Indices behind(allowed_.size());
    for (const std::size_t w : states)
      for (const SparseEntry& seen : model_.sensor(w))
        if (allowed_[seen.index].size() > 1) ++behind[seen.index];
    const auto widest = std::ranges::max_element(behind);
    if (*widest == 0) return std::nullopt;
    return static_cast<std::size_t>(widest - behind.begin());
  }

  const Pomdp& model_;
  Breach breach_;
  Deadline deadline_;
  std::size_t steps_left_;
  std::size_t pass_steps_ = 0;
  Support allowed_;
  Indices states_;
  std::vector<Indices> classes_;
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> moves_into_;
  ClassSearch result_;
};

}  // namespace

ClassSearch find_reducible_chain(const Pomdp& model, const Deadline& deadline) {
  const Indices states = first_indices(model.state_count());
  return BreachSearch(model, Breach::reducible, full_support(model), states, SIZE_MAX, deadline)
      .run();
}

ClassSearch find_extra_class(const Pomdp& model, const Support& face, const Indices& states,
                             std::size_t most_steps, const Deadline& deadline) {
  return BreachSearch(model, Breach::extra_class, face, states, most_steps, deadline).run();
}

}  // namespace pomgeo
