// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include "support/files.hpp"

namespace pomgeo::test {
namespace {

bool verify_says(const Run& run, const std::string& text) {
  return run.out.find(text) != std::string::npos;
}

TEST_CASE("verify's exit status is its verdict") {
  const std::string hexagon = data_path("prop9-hexagon.json");
  CHECK(run_pomgeo({"verify", "decomposition", hexagon}).status == 0);
  CHECK(run_pomgeo({"verify", "faces-of-g", hexagon}).status == 1);
  CHECK(run_pomgeo({"verify", "value-identity", hexagon}).status == 3);
  CHECK(run_pomgeo({"verify", "value-identity", hexagon, "--discount", "1/2"}).status == 0);
  CHECK(run_pomgeo({"verify", "unichain", hexagon, "--time-limit", "0"}).status == 3);
  CHECK(run_pomgeo({"verify", "all", hexagon}).status == 1);
}

TEST_CASE("a property that a model lacks does not change the status of verify all") {
  const Run run = run_pomgeo({"verify", "all", data_path("example3.json"), "--format", "json"});
  CHECK(run.status == 0);
  CHECK(verify_says(run, R"("verdict": "fails")"));
}

TEST_CASE("verify refuses what it would otherwise ignore") {
  const std::string model = data_path("example3.json");
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {"verify"},
           {"verify", "lemma", model},
           {"verify", "unichain"},
           {"verify", "unichain", model, "--random", "3"},
           {"verify", "unichain", model, "--actions", "3"},
           {"verify", "unichain", "--random", "0"},
           {"verify", "stochasticity", model, "--target", "1"},
           {"verify", "ortner", model, "--target", "1", "--lambda", "1"},
           {"verify", "ortner", model, "--varying", "nowhere"},
           {"verify", "ortner", model, "--policies", ""}}) {
    CAPTURE(arguments.back());
    CHECK(run_pomgeo(arguments).status == 2);
  }
}

TEST_CASE("a saved counterexample fails again") {
  const Scratch scratch;
  const std::string saved = scratch.path("small.json");
  CHECK(run_pomgeo({"verify", "irreducible", "--random", "5", "--successors", "1", "--save", saved})
            .status == 1);
  CHECK(run_pomgeo({"verify", "irreducible", saved}).status == 1);
}

TEST_CASE("ortner finds a law from the known laws alone") {
  const std::string laws = R"({"laws": {"000": ["56/177", "56/177", "65/177"],
    "010": ["14/41", "12/41", "15/41"], "101": ["35/81", "16/81", "10/27"],
    "110": ["35/73", "18/73", "20/73"]}})";
  const Run run =
      run_pomgeo({"ortner", "--laws", "-", "--target", "111", "--format", "json"}, laws);
  CHECK(verify_says(run, R"("law": {"0": "5/11", "1": "2/11", "2": "4/11"})"));
  CHECK(run_pomgeo({"ortner", "--laws", "-", "--target", "11"}, laws).status == 2);
  CHECK(run_pomgeo({"ortner", "--laws", "-", "--target", "1"},
                   R"({"laws": {"0": [1, 1], "1": [1, 0]}})")
            .status == 2);
  CHECK(run_pomgeo({"ortner", "--laws", "-", "--lambda", "1/2"},
                   R"({"laws": {"0": [0, 1], "1": [0, 1]}})")
            .status == 3);
}

TEST_CASE("no command warns of a jump where every policy has one class") {
  const std::string model = input_path("faults/one-class.json");
  REQUIRE(run_pomgeo({"verify", "unichain", model}).status == 0);
  for (const char* command : {"report", "info", "formula", "evaluate", "solve"}) {
    const Run run = run_pomgeo({command, model});
    INFO(std::string(command));
    CHECK(run.status == 0);
    CHECK_FALSE(verify_says(run, "jump"));
  }
  const std::string jumping = data_path("sup-not-attained.json");
  CHECK(verify_says(run_pomgeo({"formula", jumping}), "may jump"));
  CHECK(verify_says(run_pomgeo({"report", jumping, "--time-limit", "6"}), "may jump"));
}

TEST_CASE("closed-form rounds Table 1 correctly") {
  const Run run = run_pomgeo({"closed-form", "--actions", "4", "--table", "--digits", "4"});
  for (const char* entry : {"0.4142", "0.3497", "0.2660", "0.2690"}) CHECK(verify_says(run, entry));
}

TEST_CASE("evaluate does not scale a discounted reward, and says where no gradient exists") {
  const Run lone = run_pomgeo({"evaluate", "-", "--format", "json"},
                              R"({"transition": [[[1]]], "reward": [[1]], "discount": 0.99})");
  CHECK(verify_says(lone, R"("lower": "100")"));
  const Run stuck = run_pomgeo(
      {"evaluate", data_path("sup-not-attained.json"), "--policy", "-", "--format", "json"},
      "[[1, 0]]");
  CHECK(verify_says(stuck, R"("smooth": false)"));
  CHECK(verify_says(stuck, "\"gradient\": {\n    \"1\": {\"stay\": \"0\"}\n"));
}

}  // namespace
}  // namespace pomgeo::test
