// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "read/cassandra/cassandra.hpp"

namespace pomgeo::read {
namespace {

/// Keeps the last entry written to each index, unless it is zero. `last` has room for each index.
void keep_last_entries(std::vector<WrittenEntry>& entries, Indices& last) {
  for (std::size_t i = 0; i < entries.size(); ++i) last[entries[i].index] = i;
  for (std::size_t i = 0; i < entries.size(); ++i)
    if (last[entries[i].index] != i) entries[i].number = {};
  std::erase_if(entries, [](const WrittenEntry& item) { return item.number.text.empty(); });
}

/// Expands the statements of T or of O.
class RowExpansion {
 public:
  RowExpansion(const Statements& statements, const std::deque<RowStatement>& table,
               const Axis& columns)
      : statements_(statements),
        columns_(columns.size()),
        uniform_(fmt::format("1/{}", columns_)),
        rows_(statements.states->size(),
              std::vector<WrittenRow>(statements.actions->size(), {{}, statements.file})) {
    for (const RowStatement& statement : table)
      for (const std::size_t w : statements.states->covered(statement.state))
        for (const std::size_t a : statements.actions->covered(statement.action))
          apply(statement, w, rows_[w][a]);
    Indices last(columns_);
    for (auto& by_action : rows_)
      for (WrittenRow& row : by_action) keep_last_entries(row.entries, last);
  }

  [[nodiscard]] const WrittenTable& written() const { return rows_; }

  /// Reads the numbers, which is the costly step, and uses up the written rows.
  RowTable take_distributions(std::string_view key, Rounding& rounding) {
    const Axis& states = *statements_.states;
    const Axis& actions = *statements_.actions;
    RowTable result(states.size(), std::vector<SparseRow>(actions.size()));
    for (std::size_t a = 0; a < actions.size(); ++a) {
      for (std::size_t w = 0; w < states.size(); ++w) {
        result[w][a] = rounding.distribution(std::move(rows_[w][a]), [&] {
          return fmt::format("the {} row of {} and {}", key, actions.label(a), states.label(w));
        });
      }
    }
    return result;
  }

 private:
  void apply(const RowStatement& statement, std::size_t state, WrittenRow& row) {
    using Kind = RowStatement::Kind;
    const std::vector<WrittenEntry>& given = statement.row.entries;
    row.place = statement.row.place;
    switch (statement.kind) {
      case Kind::cell:
        return row.entries.push_back(given.front());
      case Kind::listed:
        row.entries = given;
        return;
      case Kind::constant:
        return given.empty() ? row.entries.clear() : fill(row, given.front().number);
      case Kind::uniform:
        return fill(row, {uniform_});
      case Kind::identity:
        return row.entries.assign(1, {state, {"1/1"}});
      case Kind::reset:
        row.entries = start_entries();
    }
  }

  void fill(WrittenRow& row, Written number) const {
    row.entries.resize(columns_);
    for (std::size_t i = 0; i < columns_; ++i) row.entries[i] = {i, number};
  }

  const std::vector<WrittenEntry>& start_entries() {
    if (start_.empty())
      for (const auto& [w, probability] : statements_.start)
        start_.push_back({w, {start_texts_.emplace_back(probability.get_str()), true}});
    return start_;
  }

  const Statements& statements_;
  std::size_t columns_;
  std::string uniform_;
  std::deque<std::string> start_texts_;
  std::vector<WrittenEntry> start_;
  WrittenTable rows_;
};

/// Finds the last statement that covers a cell of R, with no star ever expanded.
class RewardIndex {
 public:
  /// Action, state, next state and observation.
  using Cell = std::array<std::size_t, 4>;

  RewardIndex(const Statements& statements, Rounding& rounding)
      : radix_{statements.actions->size() + 1, statements.states->size() + 1,
               statements.states->size() + 1, limits::names + 1} {
    values_.reserve(statements.rewards.size() + 1);
    values_.emplace_back(0);
    for (const RewardStatement& said : statements.rewards) {
      const Cell cell{said.action, said.state, said.next, said.observation};
      Cell stars;
      std::ranges::transform(cell, stars.begin(), [](auto x) { return x == every ? every : 0; });
      star_patterns_.insert(stars);
      last_[key(cell, stars)] = values_.size();
      const Place place{statements.file.source, said.line};
      if (said.number.text.empty()) {
        values_.emplace_back(0);
      } else if (place.blame(
                     [&] { return marks_unavailable(said.number.text, statements.sense); })) {
        values_.emplace_back();
      } else {
        values_.emplace_back(rounding.number(said.number, place, [] { return "the reward"; }));
      }
    }
  }

  [[nodiscard]] bool depends_on(std::size_t field) const {
    return std::ranges::any_of(star_patterns_, [&](const Cell& stars) { return !stars[field]; });
  }

  /// Nothing for the worst infinity.
  [[nodiscard]] const std::optional<Rational>& at(const Cell& cell) const {
    std::size_t latest = 0;
    for (const Cell& stars : star_patterns_)
      if (const auto found = last_.find(key(cell, stars)); found != last_.end())
        latest = std::max(latest, found->second);
    return values_[latest];
  }

 private:
  /// A star wraps round to the digit 0. The limits on sizes keep this below 2^64.
  [[nodiscard]] std::uint64_t key(const Cell& cell, const Cell& stars) const {
    std::uint64_t key = 0;
    for (std::size_t i = 0; i < cell.size(); ++i)
      key = key * radix_[i] + ((cell[i] | stars[i]) + 1);
    return key;
  }

  Cell radix_;
  std::set<Cell> star_patterns_;
  std::unordered_map<std::uint64_t, std::size_t> last_;
  /// By the statement's position, after a zero for cells that none covers.
  std::vector<std::optional<Rational>> values_;
};

void require_reward_terms(const CassandraTables& tables) {
  std::size_t terms = 0;
  for (const auto& rows : tables.transition)
    for (std::size_t a = 0; a < rows.size(); ++a)
      for (const SparseEntry& next : rows[a]) terms += tables.sensor[next.index][a].size();
  limits::require(terms, limits::reward_terms, "terms in the expected rewards");
}

/// An action that risks the worst infinity loses its transition row instead.
void add_expected_rewards(const Statements& statements, CassandraTables& tables,
                          Rounding& rounding) {
  const RewardIndex index(statements, rounding);
  const bool by_observation = index.depends_on(3);
  const bool by_next = by_observation || index.depends_on(2);
  if (by_observation) statements.file.blame([&] { require_reward_terms(tables); });

  const SparseRow any{{0, 1}};
  const auto expected = [&](std::size_t w, std::size_t a) -> std::optional<Rational> {
    Rational total;
    for (const auto& [next, p] : by_next ? tables.transition[w][a] : any) {
      for (const auto& [s, q] : by_observation ? tables.sensor[next][a] : any) {
        const std::optional<Rational>& r = index.at({a, w, next, s});
        if (!r) return std::nullopt;
        if (*r != 0) total += p * q * *r;
      }
    }
    return total;
  };
  tables.reward = zero_matrix(statements.states->size(), statements.actions->size());
  for (std::size_t w = 0; w < tables.reward.size(); ++w) {
    for (std::size_t a = 0; a < tables.reward[w].size(); ++a) {
      if (auto reward = expected(w, a)) {
        tables.reward[w][a] = std::move(*reward);
      } else {
        tables.transition[w][a].clear();
      }
    }
  }
}

/// The format has no terminal states, but people write them as rows of zeros.
void require_moves(const Statements& statements, const WrittenTable& transition) {
  for (std::size_t w = 0; w < transition.size(); ++w)
    for (std::size_t a = 0; a < transition[w].size(); ++a)
      if (transition[w][a].entries.empty())
        transition[w][a].place.fail(fmt::format(
            "the T row of {0} and {1} sums to 0, not 1; if the process ends there, let it stay, "
            "with no reward: add the last line \"T: {2} : {3} : {3} 1\"",
            statements.actions->label(a), statements.states->label(w),
            std::ranges::all_of(transition[w],
                                [](const WrittenRow& row) { return row.entries.empty(); })
                ? "*"
                : statements.actions->names()[a],
            statements.states->names()[w]));
}

}  // namespace

CassandraTables expand_statements(const Statements& statements, bool derive, Rounding& rounding) {
  CassandraTables tables;
  if (statements.observations)
    tables.sensor = RowExpansion(statements, statements.sensors, *statements.observations)
                        .take_distributions("O", rounding);
  RowExpansion transition(statements, statements.transitions, *statements.states);
  require_moves(statements, transition.written());
  if (derive)
    tables.layout =
        statements.file.blame([&] { return copy_states(transition.written(), tables.sensor); });
  tables.transition = transition.take_distributions("T", rounding);
  add_expected_rewards(statements, tables, rounding);
  return tables;
}

}  // namespace pomgeo::read
