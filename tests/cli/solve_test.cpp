// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <csignal>

#include "read/json.hpp"
#include "support/files.hpp"

namespace pomgeo {

TEST_CASE("solve prints the fixed JSON form, which evaluate reads, and check accepts its proof") {
  const test::Scratch scratch;
  const std::string model = test::data_path("thm7-two-states-three-actions.json");
  const test::Run run = test::run_pomgeo(
      {"solve", model, "--format", "json", "--certificate", scratch.path("proof")});
  REQUIRE(run.status == 0);
  const read::JsonDocument document(run.out, "result");
  const read::Json result = document.root();
  CHECK(result.at("status").text() == "optimal");
  CHECK(result.at("criterion").text() == "average");
  CHECK(result.at("sense").text() == "max");
  CHECK(result.at("stochasticity").index() == 1);
  CHECK(result.at("value").at("decimal").text() == "0.17157287525380990240");
  CHECK(result.at("policy").at("1").members().size() == 2);
  CHECK(result.at("bound").number() >= result.at("value").at("lower").number());

  CHECK(
      test::run_pomgeo({"evaluate", model, "--policy", scratch.write("result", run.out)}).status ==
      0);
  CHECK(test::run_pomgeo({"check", model, scratch.path("proof")}).status == 0);
  CHECK(test::run_pomgeo({"check", model, scratch.path("proof"), "--discount", "1/2"}).status == 1);
  CHECK(test::run_pomgeo({"check", model, scratch.path("result")}).status == 2);
}

TEST_CASE("a supremum is printed with its approach, and a stop with its cause") {
  const test::Run run = test::run_pomgeo(
      {"solve", test::data_path("sup-not-attained.json"), "--all-optima", "--format", "json"});
  const read::JsonDocument document(run.out, "result");
  const read::Json result = document.root();
  CHECK(result.at("status").text() == "supremum");
  CHECK(result.at("supremum").at("lower").text() == "1/2");
  CHECK(result.at("approach").at("1").at("switch").text() == "eps/(1 + eps)");
  CHECK(result.at("uniqueness").text() == "none");
  const test::Run late = test::run_pomgeo(
      {"solve", test::data_path("maze.json"), "--time-limit", "0", "--format", "json"});
  CHECK(late.out.find("not proved: the time limit was reached") != std::string::npos);
}

TEST_CASE("the status of solve says whether it met its goal") {
  const std::string jump = test::data_path("sup-not-attained.json");
  CHECK(test::run_pomgeo({"solve", jump}).status == 0);
  CHECK(test::run_pomgeo({"solve", jump, "--gap", "1e-6"}).status == 0);
  CHECK(test::run_pomgeo({"solve", jump, "--gap", "-1"}).status == 2);
  CHECK(test::run_pomgeo({"solve", test::data_path("maze.json"), "--time-limit", "0"}).status == 3);
}

TEST_CASE("an interrupt that arrives twice still gives the best policy and bound") {
  // solve must not inherit an ignored interrupt, as a job in the background would.
  std::signal(SIGINT, SIG_DFL);
  const test::Run run =
      test::run_program({"sh", "-c", R"(
    { sleep 2; kill -INT $$; sleep 0.001; kill -INT $$; } &
    ulimit -t 60; exec "$0" solve - --time-limit inf)",
                         test::pomgeo_path()},
                        test::run_pomgeo({"example", "chain", "--actions", "12"}).out);
  CHECK(run.status == 3);
  CHECK(run.out.find("enclosed") != std::string::npos);
}

TEST_CASE("the LP export has the bilinear constraints, and no name of the user's") {
  const test::Run run =
      test::run_pomgeo({"export", "-", "--to", "lp"}, R"({"states": ["a\\b", "End"],
    "observation": [[1], [1]], "transition": [[[0, 1], [1, 0]], [[0, 1], [1, 0]]],
    "reward": [[1, 0], [0, 1]], "discount": 0.5})");
  CHECK(run.out.find("reward:\n  + 2 x_0_0\n") != std::string::npos);
  CHECK(run.out.find("  + 1 x_1_0\n  + [\n  - 1 rho_1 * pi_0_0\n  ] = 0\n") != std::string::npos);
  CHECK(run.out.find("a\\b") == std::string::npos);
}

TEST_CASE("the policy's columns are in the model's order") {
  const test::Run run = test::run_pomgeo({"solve", test::input_path("faults/two-state-mdp.json")});
  CHECK(run.out.find("policy:\n     0  1\n  0     1\n  1  1\n") != std::string::npos);
}

}  // namespace pomgeo
