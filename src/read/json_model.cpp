// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/limits.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "read/formats.hpp"

namespace pomgeo::read {
namespace {

enum Role : std::size_t { state_role, action_role, next_role, observation_role };
constexpr std::array<std::string_view, 4> role_names{"state", "action", "next", "observation"};

/// The roles of a table's axes, outermost first.
using Order = std::vector<Role>;

/// An index for each role.
using Position = std::array<std::size_t, 4>;
constexpr std::size_t unset = SIZE_MAX;

std::string spell_axes(std::string_view table, const Order& order) {
  std::vector<std::string_view> names;
  for (const Role role : order) names.push_back(role_names[role]);
  return fmt::format(R"("axes": {{"{}": ["{}"]}})", table, fmt::join(names, R"(", ")"));
}

/// The values one level further in.
std::vector<Json> inner_values(const std::vector<Json>& containers) {
  std::vector<Json> inner;
  for (const Json& container : containers) {
    if (container.is_array())
      for (const Json& item : container.items()) inner.push_back(item);
    if (container.is_object())
      for (const JsonMember& member : container.members()) inner.push_back(member.value);
  }
  return inner;
}

/// The names along an axis that has no list: 0, 1, ... for arrays, or else the keys in use.
Axis implied_axis(std::string_view noun, const Json& table, const Order& order, Role role) {
  std::vector<Json> level{table};
  for (std::size_t depth = 0; order[depth] != role; ++depth) level = inner_values(level);
  Names keys;
  std::unordered_set<std::string_view> seen;
  for (const Json& container : level) {
    if (container.is_array())
      return counted_axis(noun, std::to_string(container.items().size()), container.place());
    if (container.is_object())
      for (const JsonMember& member : container.members())
        if (seen.insert(member.key).second) keys.emplace_back(member.key);
  }
  if (keys.empty()) table.fail(fmt::format("it has no axis of {}s", noun));
  const Names numbers = numbered(keys.size());
  if (std::ranges::all_of(numbers, [&](const std::string& key) { return seen.contains(key); }))
    keys = numbers;
  return {noun, std::move(keys), table.place()};
}

/// Counts the values that hold a digit other than 0, so that a refusal need not wait for the
/// parser.
void require_few_entries(std::string_view text, const Place& file) {
  if (text.size() <= 2 * limits::entries) return;
  std::size_t count = 0;
  bool has_digit = false;
  for (const char c : text) {
    const bool ends_value = c == ',' || c == ']' || c == '}';
    count += ends_value && has_digit ? 1 : 0;
    has_digit = !ends_value && c != ':' && (has_digit || (c >= '1' && c <= '9'));
  }
  // Names may hold digits too.
  if (count > limits::entries + 3 * limits::names) EntryBudget().spend(count, file);
}

class JsonModelReader {
 public:
  JsonModelReader(const Json& root, bool strict) : root_(root), rounding_(strict) {}

  ModelFile read(const std::optional<Rational>& discount) {
    if (!root_.is_object()) root_.expected("an object with the key \"transition\"");
    root_.allow_keys({"states", "observations", "actions", "transition", "observation", "reward",
                      "discount", "start", "sense", "axes", "description"});
    if (const auto axes = optional("axes"))
      axes->allow_keys({"transition", "observation", "reward"});

    read_table("transition", {state_role, action_role, next_role},
               &JsonModelReader::read_transition);
    read_observations();
    data_.reward = zero_matrix(data_.states.size(), data_.actions.size());
    if (optional("reward"))
      read_table("reward", {state_role, action_role, next_role}, &JsonModelReader::read_reward);
    read_start();
    read_criterion();
    if (discount) data_.discount = *discount;
    if (const auto description = optional("description")) data_.description = description->text();
    const Place file{root_.place().source};
    return ModelFile(file.blame([&] { return Pomdp(std::move(data_)); }), rounding_.take_repairs());
  }

 private:
  using TableReader = void (JsonModelReader::*)(const Json&, const Order&);

  /// Python writes an absent value as null.
  [[nodiscard]] std::optional<Json> optional(std::string_view key) const {
    const auto value = root_.find(key);
    return value && value->is_null() ? std::nullopt : value;
  }

  [[nodiscard]] const Axis& axis(Role role) const {
    return role == action_role ? *actions_ : role == observation_role ? *observations_ : *states_;
  }

  [[nodiscard]] Axis find_axis(Role role, const Json& table, const Order& order) const {
    const std::string_view noun = role_names[role];
    const auto declaration = optional(std::string(noun) + "s");
    return declaration ? declared_axis(noun, *declaration) : implied_axis(noun, table, order, role);
  }

  [[nodiscard]] Order declared_order(std::string_view key, Order usual) const {
    const auto axes = optional("axes");
    const auto declaration = axes ? axes->find(key) : std::nullopt;
    if (!declaration) return usual;
    Order order;
    if (declaration->is_array())
      for (const Json& name : declaration->items())
        for (const Role role : usual)
          order.insert(order.end(), name.text() == role_names[role] ? 1 : 0, role);
    if (key == "reward" && order.size() == 2) usual.pop_back();
    if (!std::ranges::is_permutation(order, usual) || order.size() != declaration->items().size())
      declaration->fail("expected some order of the names in " + spell_axes(key, usual));
    return order;
  }

  /// Reads a table in its declared order. If that fails, the error names the orders that would fit.
  void read_table(std::string_view key, const Order& usual, TableReader reader) {
    const Json table = root_.at(key);
    const Order order = declared_order(key, usual);
    try {
      (this->*reader)(table, order);
    } catch (const InputError& error) {
      if (budget_.is_overspent()) throw;
      const auto others = fitting_orders(key, usual, reader);
      if (others.empty()) throw;
      throw InputError(fmt::format("{}. The table fits another order; if that is meant, add {}",
                                   error.what(), fmt::join(others, " or ")));
    }
  }

  std::vector<std::string> fitting_orders(std::string_view key, Order order, TableReader reader) {
    std::vector<std::string> fitting;
    const auto attempt = [&](const Order& candidate) {
      budget_ = {};
      try {
        (this->*reader)(root_.at(key), candidate);
      } catch (const InputError&) {
        return false;
      }
      fitting.push_back(spell_axes(key, candidate));
      return true;
    };
    if (key == "reward" && attempt({action_role, state_role})) return fitting;
    do attempt(order);
    while (std::ranges::next_permutation(order).found);
    return fitting;
  }

  /// Calls visit(position, value) on each value that is not along a further axis.
  template <class Visit>
  void walk(const Json& value, const Order& order, const Visit& visit, std::size_t depth = 0,
            Position position = {unset, unset, unset, unset}) const {
    // One null, or one reward, may stand for all next states.
    if (depth == order.size() || (order[depth] == next_role && depth == 2 && !value.is_container()))
      return visit(position, value);
    for (const auto& [index, part] : axis(order[depth]).parts(value)) {
      position[order[depth]] = index;
      walk(part, order, visit, depth + 1, position);
    }
  }

  /// Whether the number is not zero, and so counts as an entry.
  bool counts(const Json& number) {
    const Numeral numeral = number.numeral();
    if (numeral.is_zero()) return false;
    budget_.spend(numeral.weight(), number.place());
    return true;
  }

  void add_entry(WrittenRow& row, std::size_t index, const Json& number) {
    if (row.place.line == 0) row.place = number.place();
    if (counts(number)) row.entries.push_back({index, written(number)});
  }

  void require_sizes(std::size_t observations) const {
    Place{root_.place().source}.blame(
        [&] { limits::require_sizes(states_->size(), observations, actions_->size()); });
  }

  [[nodiscard]] std::string pair_label(std::size_t w, std::size_t a) const {
    return states_->label(w) + " and " + actions_->label(a);
  }

  void read_transition(const Json& table, const Order& order) {
    states_ = find_axis(state_role, table, order);
    actions_ = find_axis(action_role, table, order);
    require_sizes(1);
    const std::size_t actions = actions_->size();
    std::vector<WrittenRow> rows(states_->size() * actions);
    std::vector<bool> unavailable(rows.size());
    walk(table, order, [&](const Position& at, const Json& value) {
      const std::size_t row = at[state_role] * actions + at[action_role];
      if (value.is_null()) {
        unavailable[row] = true;
      } else {
        if (at[next_role] == unset) value.expected("a row over the next states, or null");
        add_entry(rows[row], at[next_role], value);
      }
    });

    data_.transition.assign(states_->size(), std::vector<SparseRow>(actions));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t w = row / actions;
      const std::size_t a = row % actions;
      const auto subject = [&] { return "the transition row of " + pair_label(w, a); };
      const Place place = rows[row].place;
      if (unavailable[row]) {
        if (place.line != 0) place.fail(subject() + " mixes numbers with null");
      } else if (rows[row].entries.empty()) {
        (place.line != 0 ? place : table.place())
            .fail(subject() + " sums to 0, not 1; write null if the action is unavailable");
      } else {
        data_.transition[w][a] = rounding_.distribution(std::move(rows[row]), subject);
      }
    }
    data_.states = states_->names();
    data_.actions = actions_->names();
  }

  void read_observations() {
    if (optional("observation"))
      return read_table("observation", {state_role, observation_role},
                        &JsonModelReader::read_sensor);
    if (const auto names = optional("observations"))
      if (declared_axis("observation", *names).names() != data_.states)
        names->fail("the table \"observation\" is missing; an MDP leaves out both keys");
    data_.observations = data_.states;
    data_.sensor = identity_sensor(data_.states.size());
  }

  void read_sensor(const Json& table, const Order& order) {
    observations_ = find_axis(observation_role, table, order);
    require_sizes(observations_->size());
    std::vector<WrittenRow> rows(states_->size());
    walk(table, order, [&](const Position& at, const Json& value) {
      add_entry(rows[at[state_role]], at[observation_role], value);
    });
    data_.sensor.clear();
    for (std::size_t w = 0; w < rows.size(); ++w) {
      if (rows[w].place.line == 0) rows[w].place = table.place();
      data_.sensor.push_back(rounding_.distribution(
          std::move(rows[w]), [&] { return "the observation row of " + states_->label(w); }));
    }
    data_.observations = observations_->names();
  }

  void read_reward(const Json& table, const Order& order) {
    walk(table, order, [&](const Position& at, const Json& value) {
      const std::size_t w = at[state_role];
      const std::size_t a = at[action_role];
      const SparseRow& law = data_.transition[w][a];
      if ((law.empty() && value.is_null()) || !counts(value) || law.empty()) return;
      Rational reward = rounding_.number(written(value), value.place(),
                                         [&] { return "the reward of " + pair_label(w, a); });
      if (at[next_role] != unset) reward *= entry(law, at[next_role]);
      data_.reward[w][a] += reward;
    });
  }

  void read_start() {
    const std::size_t states = states_->size();
    data_.start.assign(states, ratio(1, states));
    const auto start = optional("start");
    if (!start) return;
    WrittenRow row{{}, start->place()};
    for (const auto& [w, value] : states_->parts(*start)) add_entry(row, w, value);
    data_.start = dense(rounding_.distribution(std::move(row), [] { return "start"; }), states);
  }

  void read_criterion() {
    if (const auto discount = optional("discount"))
      data_.discount = read_discount(checked_written(*discount), discount->place(), rounding_);
    const auto sense = optional("sense");
    if (!sense || sense->text() == "max") return;
    if (sense->text() != "min") sense->fail(R"(expected "max" or "min")");
    data_.sense = Sense::minimise;
  }

  Json root_;
  Rounding rounding_;
  EntryBudget budget_;
  std::optional<Axis> states_;
  std::optional<Axis> observations_;
  std::optional<Axis> actions_;
  PomdpData data_;
};

}  // namespace

ModelFile parse_json_model(std::string_view text, const std::string& source,
                           const ReadOptions& options) {
  require_few_entries(text, {source});
  const JsonDocument document(text, source);
  return JsonModelReader(document.root(), options.strict).read(options.discount);
}

}  // namespace pomgeo::read
