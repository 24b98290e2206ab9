// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/evaluate.hpp>

#include <array>
#include <fstream>
#include <map>

#include "read/helpers.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace pomgeo::test {
namespace {

const std::string two_by_two = "states: 2 actions: 1 observations: 2 T: 0 uniform O: 0 uniform\n";

Vector start_of(const std::string& statement) {
  return tables("states: a b c actions: 1 " + statement + " T: 0 identity").start;
}

/// Dense tables, filled in by random statements with no help from the reader.
struct ScriptedFile {
  static constexpr std::size_t size = 2;
  using Cell = std::array<std::size_t, 4>;

  std::string text = "discount: 1/2 states: 2 actions: 2 observations: 2 start: 1/3 2/3\n";
  std::map<Cell, Rational> transition, sensor, reward;

  explicit ScriptedFile(Random& random) {
    for (int round = 0; round < 4; ++round) {
      add_row(random, "T", transition, round == 0);
      add_row(random, "O", sensor, round == 0);
      add_reward(random);
      add_reward(random);
    }
  }

  static std::vector<Cell> all_cells() {
    std::vector<Cell> cells(16);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = {i / 8, i / 4 % 2, i / 2 % 2, i % 2};
    return cells;
  }

  /// Writes the leading fields, and returns the cells that they cover. `size` stands for a star.
  std::vector<Cell> fields(const std::string& key, const Indices& given) {
    text += "\n" + key;
    std::vector<Cell> cells = all_cells();
    for (std::size_t i = 0; i < given.size(); ++i) {
      text += given[i] == size ? ":*" : " : " + std::to_string(given[i]);
      std::erase_if(cells,
                    [&](const Cell& cell) { return given[i] != size && cell[i] != given[i]; });
    }
    return cells;
  }

  void add_row(Random& random, const std::string& key, std::map<Cell, Rational>& table, bool all) {
    const Indices row{all ? size : random.below(3), all ? size : random.below(3)};
    const Vector law = random.distribution(size);
    for (const Cell& cell : fields(key, row)) table[cell] = law[cell[2]];
    if (random.one_in(2)) {
      text += " " + law[0].get_str() + " " + law[1].get_str();
      return;
    }
    text += " : * 0.7";
    for (std::size_t column = 0; column < size; ++column) {
      fields(key, {row[0], row[1], column});
      text += " " + law[column].get_str();
    }
  }

  void add_reward(Random& random) {
    Indices given(random.between(2, 4));
    for (std::size_t& field : given) field = random.below(3);
    Vector values(std::size_t{1} << (4 - given.size()));
    for (Rational& value : values) value = random.one_in(3) ? Rational(0) : random.number();
    for (const Cell& cell : fields("R", given))
      reward[cell] = values[(2 * cell[2] + cell[3]) % values.size()];
    for (const Rational& value : values) text += " " + value.get_str();
  }

  /// By the format's own meaning, on pairs of a state and the last observation, or none.
  Rational value(const Policy& policy) {
    Matrix system = zero_matrix(6, 6);
    Vector paid(6);
    for (std::size_t i = 0; i < 6; ++i) system[i][i] = 1;
    for (std::size_t seen = 0; seen <= size; ++seen) {
      for (const auto& [a, w, next, s] : all_cells()) {
        const Rational chance = policy[seen][a] * transition[{a, w, next}] * sensor[{a, next, s}];
        system[3 * w + seen][3 * next + s] -= chance / 2;
        paid[3 * w + seen] += chance * reward[{a, w, next, s}];
      }
    }
    const Vector values = transposed(*solve_linear(system, transposed(Matrix{paid}))).front();
    return (values[2] + 2 * values[5]) / 3;
  }
};

}  // namespace

TEST_CASE("the derived model earns what random statements mean") {
  for (const auto seed : seeds(300)) {
    Random random(seed);
    ScriptedFile script(random);
    CAPTURE(script.text);
    const Pomdp model = parse_model(script.text, "m").for_policies();
    const Policy policy = random.policy(model);
    REQUIRE(expected_reward(model, policy) == script.value(policy));
  }
}

TEST_CASE("the last statement wins") {
  CHECK(tables(two_by_two + "R: *:*:*:* 1 R: 0:0:1:1 5").reward[0][0] == 2);
  CHECK(tables(two_by_two + "R: 0:0:1:1 5 R: *:*:*:* 1").reward[0][0] == 1);
  CHECK(tables(two_by_two + "R: *:*:*:* 1 R: 0:0 0 0 0 1").reward[0][0] == Rational(1, 4));
  CHECK(tables(two_by_two + "R: *:*:*:* 3000000000").reward[0][0] == 3'000'000'000);
}

TEST_CASE("every form of start") {
  CHECK(start_of("") == fractions({"1/3", "1/3", "1/3"}));
  for (const char* all : {"start: uniform", "start include: *"})
    CHECK(start_of(all) == start_of(""));
  for (const char* second : {"start: b", "start: 1", "start: 0 1 0", "start exclude: a 2"})
    CHECK(start_of(second) == Vector{0, 1, 0});
  for (const char* ends :
       {"start: a c", "start include: 0 c c", "start exclude: b", "start: .5 0 1/2"})
    CHECK(start_of(ends) == fractions({"1/2", "0", "1/2"}));
  CHECK(tables(two_by_two + "start: 0 1").start == Vector{0, 1});
  for (const char* only : {"0", "1", "1.0"})
    CHECK(tables("states: 1 actions: 1 T: 0 identity start: " + std::string(only)).start ==
          Vector{1});
  check_refused([] { return start_of("start: 0 1"); }, "start has 2 numbers");
  check_refused([] { return start_of("start exclude: *"); }, "leaves no state");
  check_refused([] { return start_of("start: d"); }, "no state \"d\"");
}

TEST_CASE("dialects and untidy files give the same model") {
  const PomdpData clean = tables(
      "discount: 0.5\nvalues: reward\nstates: T é\nactions: reset\nobservations: R O\nstart: 0 1\n"
      "T: 0\n0 1\n0 1\nO: 0\n1 0\n0 1\nR: 0 : 0 : * : * -3\n");
  CHECK(clean.states == Names{"T", "é"});
  CHECK(tables("\xEF\xBB\xBF# caf\xE9\r\nobservations:R O\r\nactions:reset\rstates\t:\tT é#x\r"
               "values:rewards discount:+.5 start:é T:reset reset O:reset identity "
               "R:reset:T:*:*: - 3.") == clean);
  CHECK(tables("discount:5e-1 states: T é actions: reset observations: R O start include: é\n"
               "T: * : * : é : 1.0 O: * : T : R : 1 O: * : é : O 1 R: * : T : é -3 -3") == clean);
  CHECK(tables("states: 1 0 actions: 1 T: 0 : * : 1 1").transition[1][0] == SparseRow{{0, 1}});
}

TEST_CASE("an MDP file sees its state, and has no derived model") {
  const std::string head = "values: cost states: 2 actions: 1 T: 0 uniform ";
  for (const char* costs : {"R: 0 2 4 0 0", "R: 0 : 0 2 4", "R: 0:0:* 2 R: 0:0:1 : * 4"}) {
    const ModelFile file = parse_model(head + costs, "m");
    CHECK(!file.is_derived(file.for_policies()));
    CHECK(file.for_policies().data().sensor == identity_sensor(2));
    CHECK(file.for_policies().data().reward == Matrix{{3}, {0}});
    CHECK(file.for_policies().sense() == Sense::minimise);
  }
}

TEST_CASE("the views of a .pomdp file") {
  const std::string blind =
      "states: l r actions: look go observations: 2 T: * uniform O: * uniform";
  const std::string looking = blind + " O: look identity";
  const ModelFile file = parse_model(looking, "m");
  CHECK(file.for_policies().states() ==
        Names{"l after look", "l after go", "r after look", "r after go", "(start)"});
  CHECK(file.for_dynamics().states() == Names{"l", "r"});
  CHECK(file.is_derived(file.for_sensor()));
  CHECK(parse_model(blind, "m").for_policies().states() == Names{"l", "r", "(start)"});
  CHECK(parse_model(blind, "m").for_sensor().states() == Names{"l", "r"});

  ReadOptions options;
  options.first_observation_from_sensor = true;
  options.criterion = Criterion::from_discount(Rational(1, 3));
  CHECK(parse_model(blind, "m", options).for_policies().states() == Names{"l", "r"});
  CHECK(parse_model(blind, "m", options).for_policies().discount() == Rational(1, 3));
  check_model_refused(looking, "state \"l\" looks different after", options);
}

TEST_CASE(".pomdp errors name the line and the cause") {
  check_model_refused(two_by_two + "T: 0\n1 0\n1.2 2.0",
                      R"(m: line 4: the T row of action "0" and state "1" sums to 16/5)");
  check_model_refused(two_by_two + "T: 0 1 0 1\nR: 0:0:0:0 1", "line 2: this T statement has 3 of");
  check_model_refused(two_by_two + "T: 0 : 0 1 0\n0", "line 3: the T statement on line 2 has too");
  check_model_refused(two_by_two + "T: 0 : 2 uniform", "line 2: there is no state \"2\"");
  check_model_refused(two_by_two + "T: 0 : 0 0,5 0,5", "\"0,5\" is not a number");
  check_model_refused(two_by_two + "\nOO: 0 : 0 : 0 1 0", "line 3: OO: is not supported");
  check_model_refused(two_by_two + "states: 2", "already declared on line 1");
  check_model_refused(two_by_two + "discont: 1", "but found \"discont\"");
  check_model_refused(two_by_two + "R: 0 1 1 1 1", "expected \":\" and a state");
  check_model_refused("states: 2 actions: 1 T: 0 uniform observations: 2", "must come before");
  check_model_refused("states: 2 actions: 1 T: 0 : 0 uniform", "state \"1\" sums to 0");
  check_model_refused("states: 2 actions: 1 O: 0 uniform", "needs \"observations:\"");
  check_model_refused("states: 2\nT: 0 uniform", "line 2: \"actions:\" is missing");
  check_model_refused("states: caf\xE9 actions: 1", "is not UTF-8");
  check_model_refused("states: -2", "not a number of states");
  check_model_refused("just some words", "expected a statement");
}

TEST_CASE("a .pomdp file past a limit is refused before it is expanded") {
  const std::string huge = "states: 100000 actions: 10 observations: 1000\n";
  check_model_refused("states: 2000000000", "past the limit of 100000");
  check_model_refused("states: 99999999999999999999999", "past the limit of 100000");
  check_model_refused("discount: 1e999999999", "past the limit of 4000");
  for (const char* wildcard : {"T: * uniform", "T: *:*:* 1e-5", "O: * uniform", "T: * : * reset",
                               "T: *:*:0 1e-4000", "R: *:*:*:* 1e4000"})
    check_model_refused(huge + wildcard, "line 2: the model reaches");
  check_model_refused(
      "states: 1400 actions: 3 observations: 2 T: * uniform O: * uniform O: 0 : * 1 0",
      "entries in the derived model are past the limit");
}

TEST_CASE("the public files load, with the derived sizes of the reference table") {
  const auto table = shared_path("bench/reference.tsv");
  if (!table) return;
  std::ifstream rows(*table);
  for (std::string name, tier, states, rest; rows >> name >> tier >> states;
       std::getline(rows, rest))
    if (name.starts_with("corpus/"))
      CHECK_MESSAGE(
          read_model(*shared_path(name)).for_policies().state_count() == std::stoul(states), name);

  const auto corpus = [](const std::string& name) {
    return read_model(*shared_path("corpus/" + name));
  };
  for (const auto& file : std::filesystem::directory_iterator(*shared_path("corpus")))
    if (file.path().extension() == ".pomdp" && file.path().stem() != "ejs7" &&
        file.path().stem() != "floatreset")
      CHECK_NOTHROW(corpus(file.path().filename()));
  check_refused([&] { return corpus("ejs7.pomdp"); }, "sums to 11/10");
  check_refused([&] { return corpus("floatreset.pomdp"); }, "line 41: OO:");

  const Pomdp tiger = corpus("tiger.pomdp").for_policies();
  CHECK(expected_reward(tiger, deterministic_policy(tiger, {0, 0, 0})) == -20);
  CHECK(tiger.sensor(0)[0].value == Rational(17, 20));
  CHECK(corpus("tiger-julia.pomdp").for_policies().data().sensor == tiger.data().sensor);
}

}  // namespace pomgeo::test
