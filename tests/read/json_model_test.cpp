// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/helpers.hpp"

namespace pomgeo::test {
namespace {

const std::string json_names =
    R"("states": ["left", "right"], "observations": ["dark"], "actions": ["a", "b"],)";

const std::string json_arrays = R"(
  "transition": [[["0", "1"], ["1", "0"]], [["0", "1"], ["1/2", "1/2"]]],
  "observation": [["1"], ["1"]], "reward": [[1, 0], [0, 0]],
  "discount": "9/10", "start": [0.25, 0.75]})";

const std::string json_objects = R"(
  "transition": {"left": {"a": {"right": 1}, "b": {"left": 1}},
                 "right": {"b": {"right": 0.5, "left": 5e-1}, "a": {"right": 1.0}}},
  "observation": {"right": {"dark": 1}, "left": {"dark": 1}}, "reward": {"left": {"a": 1}},
  "discount": 0.9, "start": {"right": "3/4", "left": "1/4"}})";

std::string one_state(const std::string& more) {
  return R"({"transition": [[[1]]], )" + more + "}";
}

}  // namespace

TEST_CASE("arrays and objects give the same model") {
  const PomdpData data = tables("{" + json_names + json_arrays);
  CHECK(data.transition[0][0] == SparseRow{{1, 1}});
  CHECK(dense(data.transition[1][1], 2) == fractions({"1/2", "1/2"}));
  CHECK(data.reward == Matrix{{1, 0}, {0, 0}});
  CHECK(data.criterion.discount() == Rational(9, 10));
  CHECK(data.start == fractions({"1/4", "3/4"}));
  CHECK(tables("{" + json_names + json_objects) == data);
  CHECK(tables("{" + json_objects) == data);
  CHECK(tables("\xEF\xBB\xBF\r\n\t{" + json_names + json_arrays + "\r\n") == data);
}

TEST_CASE("only the transitions are needed") {
  const PomdpData data = tables(R"({"transition": [[[0, 1]], [[1, 0]]], "start": null})");
  CHECK(data.states == Names{"0", "1"});
  CHECK(data.sensor == identity_sensor(2));
  CHECK(data.reward == zero_matrix(2, 1));
  CHECK(data.start == fractions({"1/2", "1/2"}));
  CHECK(!data.criterion.is_discounted());
  CHECK(tables(one_state(R"("discount": 0.0)")).criterion.discount() == 0);
  CHECK(tables(one_state(R"("sense": "min")")).sense == Sense::minimise);
  CHECK(tables(one_state(R"("states": [7], "actions": 1)")).states == Names{"7"});
}

TEST_CASE("a reward by next state is averaged") {
  CHECK(tables(R"({"transition": [[[0.25, 0.75]], [[1, 0]]], "reward": [[[4, 8]], [5]]})").reward ==
        Matrix{{7}, {5}});
}

TEST_CASE("a null row is an unavailable action, on which states that look alike must agree") {
  const std::string mdp = R"({"transition": [[[0.5, 0.5], [0, 1]], [[0, 1], null]],
                              "reward": [[5, 10], [-1, null]])";
  CHECK(parse_model(mdp + "}", "m").for_policies().actions_in(1) == Indices{0});
  check_model_refused(mdp + R"(, "observation": [[1], [1]]})", "share the observation");
  check_model_refused(R"({"transition": [[[0], [1]]]})", "write null if the action is unavailable");
  check_model_refused(R"({"transition": [[[1, null]], [[1, 0]]]})", "mixes numbers with null");
}

TEST_CASE("axes declare another order, which an error suggests but never assumes") {
  const PomdpData usual =
      tables(R"({"transition": [[[1, 0], [0, 1], null], [[0.5, 0.5], [1, 0], [0, 1]]],
                                     "reward": [[1, 2, 0], [4, 5, 6]]})");
  const std::string by_action =
      R"("transition": [[[1, 0], [0.5, 0.5]], [[0, 1], [1, 0]], [null, [0, 1]]])";
  const std::string by_next =
      R"("transition": [[[1, 0, null], [0.5, 1, 0]], [[0, 1, null], [0.5, 0, 1]]])";
  const std::string rewards = R"(, "reward": [[1, 4], [2, 5], [0, 6]])";
  const std::string action_first = R"("axes": {"transition": ["action", "state", "next"])";
  const std::string next_first = R"("axes": {"transition": ["next", "state", "action"])";
  const std::string reward_axes = R"("reward": ["action", "state"]})";
  CHECK(tables("{" + by_action + rewards + "," + action_first + "," + reward_axes + "}") == usual);
  CHECK(tables("{" + by_next + rewards + "," + next_first + "," + reward_axes + "}") == usual);
  check_model_refused("{" + by_action + "}", action_first);
  check_model_refused("{" + by_next + "}", next_first);
  check_model_refused("{" + by_action + rewards + "," + action_first + "}}", reward_axes);
  check_model_refused(
      R"({"transition": [[[1, 0]], [[1, 0]]], "observation": [[1, 0.5], [0, 0.5]]})",
      R"({"observation": ["observation", "state"]})");
  for (const char* axes : {R"(["state", "state", "next"])", R"(["state", "action"])", R"("wa")",
                           R"(["state", "action", "next", "w"])"})
    check_model_refused(one_state(R"("axes": {"transition": )" + std::string(axes) + "}"),
                        "expected some order of");
}

TEST_CASE("JSON errors name the line, the place and the cause") {
  check_model_refused("{\"transition\": [[[1, 0]],\n[[1.2, 2.0\n]]]}",
                      R"(m: line 2: the transition row of state "1" and action "0" sums to 16/5)");
  check_model_refused("{\"transition\": [[[1, 0]],\n\n[[1]]]}",
                      "line 3: transition[1][0]: its len");
  check_model_refused(one_state(R"("discont": 0.5)"), R"(unknown key "discont")");
  check_model_refused(one_state(R"("discount": 0.5, "discount": 1)"), "appears twice");
  check_model_refused(one_state(R"("discount": 1.5)"), "not between 0 and 1");
  check_model_refused(one_state(R"("discount": "0,5")"), "discount: \"0,5\" is not a number");
  check_model_refused(one_state(R"("reward": [[NaN]])"), "NaN is not a number");
  check_model_refused(one_state(R"("reward": [[null]])"), "reward[0][0]: expected a number");
  check_model_refused(one_state(R"("reward": {"1": [2]})"), R"(there is no state "1")");
  check_model_refused(one_state(R"("observations": ["x"])"), "\"observation\" is missing");
  check_model_refused(one_state(R"("actions": ["a", "a"])"), "two actions are named");
  check_model_refused(one_state(""), "line 1: not valid JSON");
  check_model_refused("{}", "\"transition\" is missing");
  check_model_refused("[[[1]]]", "expected an object");
  check_model_refused(" \n", "the file is empty");
  check_model_refused(std::string("\xFF\xFE{\0", 4), "not UTF-8");
  check_refused([] { return read_model("no-such-file"); }, "no-such-file: No such file");
  check_refused([] { return read_model("."); }, "directory");
}

TEST_CASE("JSON past a limit is refused") {
  check_model_refused(one_state(R"("states": 2000000000)"), "past the limit of 100000");
  check_model_refused(one_state(R"("states": 50000, "actions": 50000)"), "pairs of a state");
  check_model_refused(one_state(R"("reward": [[1e999999999]])"), "past the limit of 4000");
  std::string ones = "1,1,1,";
  for (int doubling = 0; doubling < 22; ++doubling) ones += ones;
  check_model_refused("[" + ones, "12582912 entries");
  check_model_refused(std::string(100'000, '['), "nesting is past the limit");
}

}  // namespace pomgeo::test
