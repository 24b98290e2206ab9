// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/read/number.hpp>
#include <pomgeo/write/export.hpp>

#include <doctest/doctest.h>

#include <sstream>

#include "support/random.hpp"

namespace pomgeo::test {
namespace {

std::string model_text(void (*writer)(std::ostream&, const Pomdp&), const Pomdp& model) {
  std::ostringstream out;
  writer(out, model);
  return out.str();
}

void check_reads_back(const Pomdp& model) {
  const ModelFile json = parse_model(model_text(write_json_model, model), "json");
  CHECK(json.for_policies().data() == model.data());
  CHECK(json.repairs().empty());

  bool has_every_action = true;
  for (std::size_t w = 0; w < model.state_count(); ++w)
    has_every_action = has_every_action && model.actions_in(w).size() == model.action_count();
  if (!has_every_action) {
    CHECK_THROWS_AS(model_text(write_pomdp_model, model), InputError);
    return;
  }
  ReadOptions options;
  options.first_observation_from_sensor = true;
  PomdpData back =
      parse_model(model_text(write_pomdp_model, model), "pomdp", options).for_policies().data();
  back.description = model.data().description;
  CHECK(back == model.data());
}

}  // namespace

TEST_CASE("a written model reads back as itself") {
  for (const auto seed : seeds(100)) {
    CAPTURE(seed);
    Random random(seed);
    const std::size_t states = seed % 10 == 0 ? 30 : random.between(1, 5);
    const Pomdp model = random.model(states, 2, 3, seed % 2 == 0 ? random.discount() : 1);
    check_reads_back(seed % 3 == 0 ? model.fully_observed() : model);
  }
  check_reads_back(reconstructed_maze());
  check_reads_back(guessing_game(1));
}

TEST_CASE("awkward names and numbers survive both formats") {
  PomdpData data = guessing_game(3).data();
  data.states = {"_ % & # \\ < \" é", "", "two\nlines"};
  data.actions = {"T", "uniform", "a"};
  data.description = "x\n# pomgeo states: [1]\nstates: 5";
  data.sense = Sense::minimise;
  data.reward = {parse_numbers("0.15000000000000002, 1/1000003, -1e30"),
                 parse_numbers("1e-30, -123456789012/7, 0.123456789012345678901"),
                 {power(3, -900), power(2, -60), power(10, 5000)}};
  check_reads_back(Pomdp(data));
}

TEST_CASE("a .pomdp file has decimals and plain names, for other readers") {
  const std::string text = model_text(write_pomdp_model, guessing_game(3));
  CHECK(text.find("\nstates: 3\n") != std::string::npos);
  CHECK(text.find("\nT: 0 : 0 : 2 0.33333333333333333\n") != std::string::npos);
  CHECK(text.find('/') == std::string::npos);
}

}  // namespace pomgeo::test
