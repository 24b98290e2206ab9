// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/evaluate.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/read/model_file.hpp>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/random.hpp"

namespace pomgeo::test {
namespace {

void check_matches_file(const Pomdp& model, const std::string& name) {
  PomdpData stored = read_model(data_path(name)).for_policies().data();
  stored.description = model.data().description;
  CHECK_MESSAGE(stored == model.data(), name);
}

}  // namespace

TEST_CASE("the families give the papers' examples") {
  check_matches_file(guessing_game(3), "example1-n3.json");
  check_matches_file(reset_chain(1, 3, Vector{Rational(1, 2), Rational(2, 3), Rational(3, 4)}),
                     "example19-k3.json");
  check_matches_file(reset_chain(2, 2, {Rational(1, 2)}), "example22-u2k2-thalf.json");
  check_matches_file(reconstructed_maze(), "maze.json");
  const Pomdp game = guessing_game(7);
  CHECK(expected_reward(game, uniform_policy(game)) == Rational(2, 7) - 1);
}

TEST_CASE("a random maze is a tree whose cells all lead to the goal") {
  for (const auto seed : seeds(20)) {
    const Pomdp maze = random_maze(3, 4, seed);
    REQUIRE(maze.state_count() == 23);
    std::size_t open_sides = 0;
    for (std::size_t w = 0; w < maze.state_count(); ++w)
      open_sides +=
          maze.observations()[maze.sensor(w)[0].index].size() - std::string("open_").size();
    CHECK(open_sides == 2 * 22);
    CHECK(recurrent_classes(graph_of(maze, full_support(maze)))[0].states.size() == 23);
  }
}

TEST_CASE("a random model has the requested shape, and depends only on its seed") {
  RandomModelOptions shape;
  shape.observations = 3;
  shape.successors = 2;

  const Pomdp model = random_model(shape, 1);
  CHECK(model.ambiguous_observations() == Indices{0, 1});
  CHECK(model.transition(4, 2).size() == 2);
  CHECK(random_model(shape, 1).data() == model.data());
  CHECK(random_model(shape, 2).data().transition != model.data().transition);

  shape.states = 120;
  shape.observations_per_state = 4;
  CHECK_THROWS_AS(static_cast<void>(random_model(shape, 1)), InputError);
  shape.successors = 0;
  shape.observations_per_state = 2;
  const Pomdp noisy = random_model(shape, 1);
  CHECK(noisy.sensor(7).size() == 2);
  CHECK(noisy.transition(7, 0).size() == 120);
}

TEST_CASE("impossible sizes and chances are refused") {
  CHECK_THROWS_AS(static_cast<void>(guessing_game(0)), InputError);
  CHECK_THROWS_AS(static_cast<void>(guessing_game(SIZE_MAX)), InputError);
  CHECK_THROWS_AS(static_cast<void>(reset_chain(1000, 1000)), InputError);
  CHECK_THROWS_AS(static_cast<void>(reset_chain(1, 2, Vector(1))), InputError);
  CHECK_THROWS_AS(static_cast<void>(reset_chain(1, 3, Vector{1, 1})), InputError);
  CHECK_THROWS_AS(static_cast<void>(random_maze(SIZE_MAX, 2, 0)), InputError);
}

}  // namespace pomgeo::test
