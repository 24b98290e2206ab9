// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/model/families.hpp>
#include <pomgeo/read/number.hpp>
#include <pomgeo/write/export.hpp>

#include <memory>

#include "cli/chain_options.hpp"
#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {
namespace {

/// Adds the options of every family, and writes what `build` makes from the seed.
void write_family(Command& command, std::function<Pomdp(std::size_t)> build) {
  struct Options {
    CommonOptions common;
    std::string discount = "1";
  };
  const auto options = std::make_shared<Options>();
  command.option("--discount", options->discount, "The discount; 1 is the average reward");
  options->common.declare(command, {"json", "pomdp"});
  command.run([options, build = std::move(build)] {
    const Criterion criterion = criterion_option(options->discount);
    const Pomdp model = build(options->common.seed).with_criterion(criterion);
    const auto writer = options->common.format == "json" ? write_json_model : write_pomdp_model;
    options->common.write([&](std::ostream& out) { writer(out, model); });
    return Exit::done;
  });
}

void add_guessing_family(Command& example) {
  const auto states = std::make_shared<std::size_t>(3);
  Command command = example.subcommand("guess", "Example 1: guess the hidden state",
                                       "pomgeo example guess --states 4");
  command.option("--states", *states, "States, and as many actions");
  write_family(command, [states](std::size_t) { return guessing_game(*states); });
}

void add_chain_family(Command& example) {
  const auto options = std::make_shared<ChainOptions>();
  Command command = example.subcommand("chain", "The reset chains of Examples 17, 19 and 22",
                                       "pomgeo example chain --actions 3 --t 1/2,2/3,3/4");
  options->declare(command);
  write_family(command, [options](std::size_t) { return options->model(); });
}

void add_maze_families(Command& example) {
  Command reconstructed = example.subcommand(
      "maze", "The maze of Example 2, reconstructed from the text", "pomgeo example maze");
  write_family(reconstructed, [](std::size_t) { return reconstructed_maze(); });

  const auto rooms = std::make_shared<std::pair<std::size_t, std::size_t>>(3, 3);
  Command command =
      example.subcommand("random-maze", "A seeded maze in which the agent sees only the walls",
                         "pomgeo example random-maze --rows 3 --columns 4 --discount 0.99");
  command.option("--rows", rooms->first, "Rows of rooms")
      .option("--columns", rooms->second, "Columns of rooms");
  write_family(command,
               [rooms](auto seed) { return random_maze(rooms->first, rooms->second, seed); });
}

void add_random_family(Command& example) {
  const auto shape = std::make_shared<RandomModelOptions>();
  Command command = example.subcommand(
      "random", "A seeded random model: dense, sparse or with a noisy sensor",
      "pomgeo example random --states 12 --observations 3 --successors 2 --discount 0.9 --seed 7");
  command.option("--states", shape->states, "World states")
      .option("--observations", shape->observations, "Observations")
      .option("--actions", shape->actions, "Actions")
      .option("--successors", shape->successors, "Next states of each row (default: all)")
      .option("--noise", shape->observations_per_state, "Observations that each state can show");
  write_family(command, [shape](std::size_t seed) { return random_model(*shape, seed); });
}

}  // namespace

void add_example(Command& root) {
  Command example = root.subcommand("example", "Write a model of a named family",
                                    "pomgeo example chain --actions 4 | pomgeo solve -");
  add_guessing_family(example);
  add_chain_family(example);
  add_maze_families(example);
  add_random_family(example);
}

}  // namespace pomgeo::cli
