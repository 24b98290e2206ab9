// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "read/cassandra/cassandra.hpp"

namespace pomgeo::read {
namespace {

bool is_numeric(const Token& token) { return Numeral::scan(token.text).has_value(); }

Axis listed_axis(std::string_view noun, const std::vector<Token>& list, const Place& place) {
  if (list.size() == 1 && is_numeric(list[0])) return counted_axis(noun, list[0].text, place);
  Names names;
  for (const Token& name : list) {
    if (name.text == "*" || name.text == ":" || name.text.ends_with(','))
      name.expected("names with only spaces between them");
    if (!is_utf8(name.text)) name.place.fail("the name " + excerpt(name.text) + " is not UTF-8");
    names.emplace_back(name.text);
  }
  return {noun, std::move(names), place};
}

/// A name wins over an index.
std::size_t resolve(const Axis& axis, const Token& token) {
  if (token.text == "*") return every;
  if (const auto named = axis.find(token.text)) return *named;
  if (const auto index = whole_number(token.text); index && *index < axis.size()) return *index;
  if (token.text.empty() || token.text == ":") token.expected(fmt::format("the {}", axis.noun()));
  token.place.fail(axis.unknown(token.text));
}

class StatementParser {
 public:
  StatementParser(std::string_view text, std::string_view source, Rounding& rounding)
      : tokens_(text, source), rounding_(rounding) {
    result_.file = {source};
  }

  Statements parse() {
    while (!tokens_.peek().text.empty()) statement();
    close_preamble(result_.file);
    return std::move(result_);
  }

 private:
  using Kind = RowStatement::Kind;

  [[nodiscard]] const Axis& states() const { return *result_.states; }
  [[nodiscard]] const Axis& actions() const { return *result_.actions; }

  void statement() {
    if (!tokens_.at_boundary()) {
      if (is_numeric(tokens_.peek()) && head_.place.line != 0)
        tokens_.peek().place.fail(fmt::format("the {} statement on line {} has too many numbers",
                                              head_.text, head_.place.line));
      tokens_.peek().expected(R"(a statement such as "states:" or "T:", or a JSON object)");
    }
    head_ = tokens_.take();
    std::string_view qualifier;
    if (!tokens_.take_if(":")) {
      qualifier = tokens_.take().text;
      tokens_.take();
    }
    const std::string_view key = head_.text;
    if (key == "OO")
      head_.place.fail("OO: is not supported: an observation cannot depend on the departure state");
    if (key != "T" && key != "O" && key != "R") return declaration(qualifier);
    close_preamble(head_.place);
    if (key == "T") return table(result_.transitions, states());
    if (key == "R") return reward();
    if (!result_.observations) head_.place.fail("O: needs \"observations:\" before it");
    table(result_.sensors, *result_.observations);
  }

  void declaration(std::string_view qualifier) {
    const std::string_view key = head_.text;
    if (const auto [first, fresh] = declared_.emplace(key, head_.place.line); !fresh)
      head_.place.fail(fmt::format("\"{}:\" is already declared on line {}", key, first->second));
    if (key == "discount") {
      const Place place = tokens_.peek().place;
      result_.criterion = read_discount({number_text()}, place, rounding_);
    } else if (key == "values") {
      const Token word = tokens_.take();
      if (word.text == "cost" || word.text == "costs") {
        result_.sense = Sense::minimise;
      } else if (word.text != "reward" && word.text != "rewards") {
        word.expected(R"("reward" or "cost")");
      }
    } else if (key == "start") {
      start_ = {head_.place, qualifier, tokens_.take_list()};
      if (start_weight_) head_.place.fail("\"start:\" must come before reset");
      if (preamble_closed_) result_.start = start_row();
    } else if (key == "states") {
      result_.states = axis_declaration("state");
    } else if (key == "actions") {
      result_.actions = axis_declaration("action");
    } else if (key == "observations") {
      result_.observations = axis_declaration("observation");
    } else if (key == "agents") {
      head_.place.fail(unread_format("Dec-POMDP (.dpomdp)"));
    } else {
      head_.expected("one of discount, values, states, actions, observations, start, T, O and R");
    }
  }

  Axis axis_declaration(std::string_view noun) {
    if (preamble_closed_)
      head_.place.fail(fmt::format("\"{}:\" must come before T, O and R", head_.text));
    return listed_axis(noun, tokens_.take_list(), head_.place);
  }

  void close_preamble(const Place& place) {
    if (std::exchange(preamble_closed_, true)) return;
    if (!result_.states || !result_.actions)
      place.fail(fmt::format("\"{}:\" is missing; it must come before T, O and R",
                             result_.states ? "actions" : "states"));
    result_.file.blame([&] {
      const Axis& observations = result_.observations ? *result_.observations : states();
      limits::require_sizes(states().size(), observations.size(), actions().size());
    });
    result_.start = start_row();
  }

  SparseRow start_row() {
    const std::vector<Token>& list = start_.list;
    const auto uniform = [&] { return uniform_start({}, true); };
    if (start_.place.line == 0) return uniform();
    if (!start_.qualifier.empty()) return uniform_start(list, start_.qualifier == "exclude");
    if (list.size() == 1) {
      const std::string_view word = list[0].text;
      if (word == "uniform" && !states().find(word)) return uniform();
      if (whole_number(word) && (states().size() > 1 || word == "0"))
        return uniform_start(list, false);
    }
    if (std::ranges::none_of(list, is_numeric)) return uniform_start(list, false);
    if (list.size() != states().size())
      start_.place.fail(fmt::format("start has {} numbers, but the number of states is {}",
                                    list.size(), states().size()));
    WrittenRow row{{}, start_.place};
    for (std::size_t w = 0; w < list.size(); ++w)
      if (!list[w].place.blame([&] { return Numeral::parse(list[w].text).is_zero(); }))
        row.entries.push_back({w, {list[w].text}});
    return rounding_.distribution(std::move(row), [] { return "start"; });
  }

  [[nodiscard]] SparseRow uniform_start(const std::vector<Token>& list, bool exclude) const {
    Vector weights(states().size(), exclude ? 1 : 0);
    bool has_star = false;
    for (const Token& token : list) {
      const std::size_t w = resolve(states(), token);
      has_star = has_star || w == every;
      if (w != every) weights[w] = exclude ? 0 : 1;
    }
    if (has_star) weights.assign(weights.size(), exclude ? 0 : 1);
    SparseRow row = sparse(weights);
    if (row.empty()) start_.place.fail("start leaves no state");
    for (SparseEntry& item : row) item.value /= row.size();
    return row;
  }

  std::string_view number_text() {
    const Token token = tokens_.take();
    if (token.text.empty()) token.expected("a number");
    if (token.text != "-" && token.text != "+") return token.text;
    return result_.joined_numbers.emplace_back(std::string(token.text).append(tokens_.take().text));
  }

  struct Number {
    /// Empty for zero.
    Written written;
    std::size_t weight = 0;
  };

  /// The number after `done` of the `count` that the statement needs.
  Number number(std::size_t done = 0, std::size_t count = 1) {
    const Place place = tokens_.peek().place;
    if (!is_numeric(tokens_.peek()) && tokens_.at_boundary())
      head_.place.fail(fmt::format("this {} statement has {} of the {} numbers that it needs",
                                   head_.text, done, count));
    const std::string_view text = number_text();
    if (head_.text == "R" && infinity_sign(text) != 0) return {{text}, 1};
    const Numeral numeral = place.blame([&] { return Numeral::parse(text); });
    return numeral.is_zero() ? Number{} : Number{{text}, numeral.weight()};
  }

  /// A field after a colon, or nothing if no colon follows.
  std::optional<std::size_t> next_field(const Axis& axis) {
    return tokens_.take_if(":") ? std::optional(resolve(axis, tokens_.take())) : std::nullopt;
  }

  void table(std::deque<RowStatement>& table, const Axis& columns) {
    RowStatement statement;
    statement.row.place = head_.place;
    statement.action = resolve(actions(), tokens_.take());
    const auto state = next_field(states());
    statement.state = state.value_or(every);
    const auto add = [&](RowStatement added, Kind kind, std::size_t row_entries) {
      const std::size_t rows =
          actions().covered(added.action).size() * states().covered(added.state).size();
      budget_.spend(rows * std::max<std::size_t>(row_entries, 1), added.row.place);
      added.kind = kind;
      table.push_back(std::move(added));
    };

    if (const auto column = state ? next_field(columns) : std::nullopt) {
      tokens_.take_if(":");  // Julia's POMDPFiles writes one.
      const auto [written, weight] = number();
      if (*column != every || weight > 0) statement.row.entries.push_back({*column, written});
      add(std::move(statement), *column == every ? Kind::constant : Kind::cell,
          weight * columns.covered(*column).size());
    } else if (tokens_.take_if("uniform")) {
      add(statement, Kind::uniform, columns.size());
    } else if (tokens_.take_if("identity")) {
      if (columns.size() != states().size())
        head_.place.fail("identity needs as many observations as states");
      add(statement, Kind::identity, 1);
    } else if (head_.text == "T" && tokens_.take_if("reset")) {
      add(statement, Kind::reset, start_weight());
    } else {
      const std::size_t rows = state ? 1 : states().size();
      for (std::size_t w = 0; w < rows; ++w) {
        statement.state = state.value_or(w);
        statement.row = {{}, tokens_.peek().place};
        std::size_t entries = 0;
        for (std::size_t i = 0; i < columns.size(); ++i) {
          const auto [written, weight] = number(w * columns.size() + i, rows * columns.size());
          if (weight > 0) statement.row.entries.push_back({i, written});
          entries += weight;
        }
        add(statement, Kind::listed, entries);
      }
    }
  }

  /// The entries of one reset row.
  std::size_t start_weight() {
    if (start_weight_) return *start_weight_;
    std::size_t weight = 0;
    for (const SparseEntry& item : result_.start)
      weight += 1 + mpz_sizeinbase(item.value.get_den_mpz_t(), 10) / limits::digits_per_entry;
    return start_weight_.emplace(weight);
  }

  void reward() {
    RewardStatement statement;
    statement.action = resolve(actions(), tokens_.take());
    std::vector<std::pair<std::size_t*, const Axis*>> open{{&statement.state, &states()},
                                                           {&statement.next, &states()}};
    if (result_.observations) open.emplace_back(&statement.observation, &*result_.observations);
    while (!open.empty() && tokens_.take_if(":")) {
      *open.front().first = resolve(*open.front().second, tokens_.take());
      open.erase(open.begin());
    }
    if (open.size() > 2) tokens_.peek().expected("\":\" and a state");
    // Julia's extra colon, or the starred observation of an old MDP file.
    if (tokens_.take_if(":") && !result_.observations && tokens_.take_if("*")) tokens_.take_if(":");

    // The fields left open run in row-major order.
    std::size_t count = 1;
    for (const auto& field : open) count *= field.second->size();
    for (std::size_t done = 0; done < count; ++done) {
      if (!open.empty()) *open.back().first = done % open.back().second->size();
      if (open.size() == 2) *open.front().first = done / open.back().second->size();
      statement.line = tokens_.peek().place.line;
      const auto [written, weight] = number(done, count);
      statement.number = written;
      const std::size_t rows =
          actions().covered(statement.action).size() * states().covered(statement.state).size();
      budget_.spend(weight > 1 ? weight * rows : 1, head_.place);
      result_.rewards.push_back(statement);
    }
  }

  struct Start {
    Place place;
    std::string_view qualifier;
    std::vector<Token> list;
  };

  Tokens tokens_;
  Rounding& rounding_;
  EntryBudget budget_;
  Statements result_;
  /// The keyword of the current statement.
  Token head_;
  Start start_;
  std::optional<std::size_t> start_weight_;
  std::map<std::string_view, std::size_t> declared_;
  bool preamble_closed_ = false;
};

}  // namespace

Statements parse_statements(std::string_view text, std::string_view source, Rounding& rounding) {
  return StatementParser(text, source, rounding).parse();
}

}  // namespace pomgeo::read
