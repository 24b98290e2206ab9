// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/base/generator.hpp>
#include <pomgeo/base/limits.hpp>
#include <pomgeo/model/families.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace pomgeo {
namespace {

void require_family_sizes(std::size_t states, std::size_t observations, std::size_t actions) {
  if (states == 0 || observations == 0 || actions == 0)
    throw InputError("a model needs at least one state, one observation and one action");
  limits::require_sizes(states, observations, actions);
}

/// Zero rewards, a uniform start, and rows to fill in.
PomdpData blank_model(Names states, Names actions) {
  PomdpData data;
  data.transition.assign(states.size(), std::vector<SparseRow>(actions.size()));
  data.sensor.resize(states.size());
  data.reward = zero_matrix(states.size(), actions.size());
  data.start.assign(states.size(), ratio(1, states.size()));
  data.states = std::move(states);
  data.actions = std::move(actions);
  return data;
}

SparseRow surely(std::size_t index) { return {{index, 1}}; }

/// Row and column. A set of them is in reading order.
using GridCell = std::pair<long, long>;
constexpr std::array<GridCell, 4> compass{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

GridCell towards(GridCell cell, std::size_t direction, long steps = 1) {
  return {cell.first + steps * compass[direction].first,
          cell.second + steps * compass[direction].second};
}

/// Moves are blocked by walls, and the observation is the set of open sides.
PomdpData grid_world(const std::set<GridCell>& cells) {
  PomdpData data = blank_model(numbered(cells.size(), 1), {"N", "E", "S", "W"});
  std::map<GridCell, std::size_t> state_at;
  for (const GridCell& cell : cells) state_at.emplace(cell, state_at.size());
  for (const auto& [cell, w] : state_at) {
    std::string view = "open_";
    for (std::size_t a = 0; a < compass.size(); ++a) {
      const auto next = state_at.find(towards(cell, a));
      data.transition[w][a] = surely(next == state_at.end() ? w : next->second);
      if (next != state_at.end()) view += data.actions[a];
    }
    const auto seen = std::ranges::find(data.observations, view);
    data.sensor[w] = surely(seen - data.observations.begin());
    if (seen == data.observations.end()) data.observations.push_back(view);
  }
  return data;
}

/// Rooms have even coordinates. A random depth-first search opens the doors between them.
std::set<GridCell> carve_maze(long rows, long columns, Generator& random) {
  std::vector<GridCell> path{{0, 0}};
  std::set<GridCell> cells{path.front()};
  while (!path.empty()) {
    Indices open;
    for (std::size_t direction = 0; direction < compass.size(); ++direction) {
      const GridCell room = towards(path.back(), direction, 2);
      if (room.first >= 0 && room.first < 2 * rows && room.second >= 0 &&
          room.second < 2 * columns && !cells.contains(room))
        open.push_back(direction);
    }
    if (open.empty()) {
      path.pop_back();
      continue;
    }
    const std::size_t direction = open[random.below(open.size())];
    cells.insert(towards(path.back(), direction));
    path.push_back(towards(path.back(), direction, 2));
    cells.insert(path.back());
  }
  return cells;
}

/// `count` distinct numbers below `end`, in increasing order, by Floyd's algorithm.
Indices random_subset(std::size_t count, std::size_t end, Generator& random) {
  std::set<std::size_t> chosen;
  for (std::size_t top = end - count; top < end; ++top)
    if (!chosen.insert(random.between(0, top)).second) chosen.insert(top);
  return {chosen.begin(), chosen.end()};
}

/// A distribution on `count` of `size` places, in multiples of 1/total.
SparseRow random_row(std::size_t count, std::size_t size, std::size_t total, Generator& random) {
  while (total < 2 * count) total *= 10;
  Indices cuts = random_subset(count - 1, total - 1, random);
  cuts.push_back(total - 1);
  SparseRow row;
  row.reserve(count);
  std::size_t used = 0;
  for (const std::size_t index : random_subset(count, size, random)) {
    const std::size_t share = cuts[row.size()] + 1 - used;
    used += share;
    row.push_back({index, ratio(share, total)});
  }
  return row;
}

// Twelve uniform terms have variance 1.
Rational random_reward(Generator& random) {
  long hundredths = 0;
  for (int term = 0; term < 12; ++term) hundredths += static_cast<long>(random.below(101)) - 50;
  return ratio(hundredths, 100);
}

std::vector<SparseRow> random_sensor(const RandomModelOptions& options, Generator& random) {
  if (options.observations_per_state == 0 || options.observations_per_state > options.observations)
    throw InputError(fmt::format("a state can show from 1 to {} observations, not {}",
                                 options.observations, options.observations_per_state));
  std::vector<SparseRow> sensor;
  sensor.reserve(options.states);
  for (std::size_t w = 0; w < options.states; ++w)
    sensor.push_back(
        options.observations_per_state == 1
            ? surely(w * options.observations / options.states)
            : random_row(options.observations_per_state, options.observations, 10, random));
  return sensor;
}

void require_chain_sizes(std::size_t observations, std::size_t actions) {
  require_family_sizes(1, observations, actions);
  require_family_sizes(observations * actions + 1, observations, actions);
}

}  // namespace

Pomdp guessing_game(std::size_t states) {
  require_family_sizes(states, 1, states);
  PomdpData data = blank_model(numbered(states, 1), numbered(states, 1));
  data.observations = {"1"};
  for (std::size_t w = 0; w < states; ++w) {
    data.sensor[w] = surely(0);
    for (std::size_t a = 0; a < states; ++a) {
      data.transition[w][a] = a == w ? sparse(data.start) : surely(w);
      data.reward[w][a] = a == w ? 1 : -1;
    }
  }
  data.description = fmt::format(
      "Example 1 of Montufar, Ghazi-Zahedi and Ay on {} states, with a uniform reset law.", states);
  return Pomdp(std::move(data));
}

Pomdp reset_chain(const Matrix& t) {
  const std::size_t actions = t.empty() ? 0 : t.front().size();
  require_chain_sizes(t.size(), actions);
  const std::size_t last = t.size() * actions;
  PomdpData data = blank_model(numbered(last + 1), numbered(actions, 1));
  data.observations = numbered(t.size(), 1);
  for (auto& rows : data.transition) rows.assign(actions, surely(0));
  bool sure = true;
  for (std::size_t w = 0; w < last; ++w) {
    if (t[w / actions].size() != actions) throw InputError("the rows of t differ in length");
    const Rational& chance = t[w / actions][w % actions];
    if (chance <= 0 || chance > 1)
      throw InputError("t = " + chance.get_str() + " is not in (0, 1]");
    sure = sure && chance == 1;
    data.transition[w][w % actions] = merged({{0, 1 - chance}, {w + 1, chance}});
    data.sensor[w] = surely(w / actions);
  }
  data.sensor[last] = surely(t.size() - 1);
  data.reward[last].assign(actions, 1);
  data.description = fmt::format(
      "The reset chain of Example {} of Montufar, Ghazi-Zahedi and Ay, with U = {} and K = {}.",
      t.size() > 1 ? 22 : (sure ? 17 : 19), t.size(), actions);
  return Pomdp(std::move(data));
}

Pomdp reset_chain(std::size_t observations, std::size_t actions, const Vector& t) {
  require_chain_sizes(observations, actions);
  const std::size_t steps = observations * actions;
  if (t.size() != 1 && t.size() != steps)
    throw InputError(fmt::format("t needs one number or {}, not {}", steps, t.size()));
  Matrix table(observations);
  for (std::size_t w = 0; w < steps; ++w) table[w / actions].push_back(t[w % t.size()]);
  return reset_chain(table);
}

Pomdp reconstructed_maze() {
  constexpr std::array<std::string_view, 5> plan{"##.##", "....#", ".####", "....#", ".##.."};
  std::set<GridCell> cells;
  for (std::size_t row = 0; row < plan.size(); ++row)
    for (std::size_t column = 0; column < plan[row].size(); ++column)
      if (plan[row][column] == '.') cells.emplace(row, column);
  PomdpData data = grid_world(cells);
  for (const std::size_t cell : {5, 11, 13})
    data.transition[cell - 1].assign(compass.size(), surely(0));
  data.reward.back().assign(compass.size(), 1);
  data.start = dense(surely(0), cells.size());
  data.description =
      "A reconstruction of the maze in Example 2 of Montufar, Ghazi-Zahedi and Ay. It meets every "
      "fact in their text, but was not compared with their figure.";
  return Pomdp(std::move(data));
}

Pomdp random_maze(std::size_t rows, std::size_t columns, std::uint64_t seed,
                  const Criterion& criterion) {
  if (rows == 0 || columns == 0) throw InputError("a maze needs at least one row and one column");
  limits::require(std::max(rows, columns), limits::names, "rooms in a line");
  limits::require(2 * rows * columns - 1, limits::names, "states");
  Generator random(seed);
  PomdpData data =
      grid_world(carve_maze(static_cast<long>(rows), static_cast<long>(columns), random));
  const std::size_t goal = random.below(data.states.size());
  data.transition[goal].assign(compass.size(), sparse(data.start));
  data.reward[goal].assign(compass.size(), 1);
  data.criterion = criterion;
  data.description = fmt::format("A random maze of {} by {} rooms, seed {}.", rows, columns, seed);
  return Pomdp(std::move(data));
}

Pomdp random_model(const RandomModelOptions& options, std::uint64_t seed) {
  const std::size_t states = options.states;
  require_family_sizes(states, options.observations, options.actions);
  const std::size_t successors =
      options.successors == 0 ? states : std::min(options.successors, states);
  limits::require(states * (options.actions * successors +
                            std::min(options.observations_per_state, options.observations)),
                  limits::entries, "entries");
  Generator random(seed);
  PomdpData data = blank_model(numbered(states, 0, "w"), numbered(options.actions, 0, "a"));
  data.observations = numbered(options.observations, 0, "s");
  data.sensor = random_sensor(options, random);
  for (std::size_t w = 0; w < states; ++w) {
    for (std::size_t a = 0; a < options.actions; ++a) {
      data.transition[w][a] = random_row(successors, states, 100, random);
      data.reward[w][a] = random_reward(random);
    }
  }
  data.start = dense(random_row(states, states, 100, random), states);
  data.criterion = options.criterion;
  data.description = fmt::format("A random model, seed {}.", seed);
  return Pomdp(std::move(data));
}

}  // namespace pomgeo
