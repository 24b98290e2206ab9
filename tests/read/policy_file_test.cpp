// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/read/policy_file.hpp>

#include "read/helpers.hpp"

namespace pomgeo::test {
namespace {

/// "dark" is ambiguous, "lit" lacks the action c, and nothing shows "never".
Pomdp three_observations() {
  return Pomdp(tables(R"({"observations": ["lit", "dark", "never"], "actions": ["a", "b", "c"],
    "observation": [{"dark": 1}, {"dark": 1}, {"lit": 1}],
    "transition": [[{"0": 1}, {"1": 1}, {"2": 1}], [{"0": 1}, {"1": 1}, {"2": 1}],
                   [{"0": 1}, {"1": 1}, null]]})"));
}

Policy policy_from(const std::string& text) {
  return parse_policy(text, "p", three_observations()).policy;
}

Support support_from(const std::string& text) {
  return parse_support(text, "s", three_observations());
}

}  // namespace

TEST_CASE("a policy file follows the rules of a model file") {
  const Vector thirds = fractions({"1/3", "1/3", "1/3"});
  const Policy expected{{0, 1, 0}, thirds, thirds};
  CHECK(policy_from(R"([[0, 1, null], ["1/3", "1/3", "1/3"], null])") == expected);
  const std::string rounded = R"({"dark": [0.33333, 0.33333, 0.33333], "lit": {"b": 1}})";
  CHECK(policy_from(rounded) == expected);
  CHECK(parse_policy(rounded, "p", three_observations()).repairs.size() == 1);
  check_refused([&] { return parse_policy(rounded, "p", three_observations(), true); }, "sums to");
  check_refused([] { return policy_from(R"({"lit": {"b": 1}})"); }, "\"dark\" is missing");
  check_refused([] { return policy_from(R"({"lit": {"c": 1}, "dark": {"c": 1}})"); },
                "unavailable action \"c\"");
  check_refused([] { return policy_from("{\"lit\": {\"a\": 1},\n\"dark\": {}}"); },
                "p: line 2: the row of observation \"dark\" sums to 0");
  check_refused([] { return policy_from("[[1, 0, 0]]"); }, "the number of observations is 3");
}

TEST_CASE("a policy without the row of the unobserved start says what to do") {
  const Pomdp model =
      parse_model("states: 1 actions: 2 observations: 1 T: * identity O: * uniform", "m")
          .for_policies();
  for (const char* text : {"[[1, 0]]", R"({"0": [1, 0]})"})
    check_refused([&] { return parse_policy(text, "p", model); }, "--first-observation sensor");
}

TEST_CASE("the policy of a result is exact, or a nearby one with the same support") {
  const auto result = [](const std::string& upper) {
    return R"({"format_version": 1, "policy": {"lit": {"a": {"lower": "1", "upper": "1"}},
      "dark": {"a": {"lower": "1/2", "upper": "1/2"}, "b": {"lower": "0", "upper": "1e-9"},
               "c": {"lower": "0.399999999", "upper": ")" +
           upper + R"("}}}})";
  };
  const PolicyFile file = parse_policy(result("0.5"), "p", three_observations());
  CHECK_NOTHROW(require_policy(three_observations(), file.policy));
  CHECK(file.policy[0] == Vector{1, 0, 0});
  CHECK(file.policy[1][0] == Rational(1, 2));
  CHECK(file.policy[1][1] == Rational(1, 1'000'000'000));
  CHECK(file.repairs.size() == 1);
  CHECK(support_from(result("0.5")) == Support{{0}, {0, 1, 2}, {0, 1, 2}});
  check_refused([&] { return policy_from(result("0.4")); }, "sums to");
}

TEST_CASE("theta needs only the ambiguous rows") {
  for (const char* text :
       {R"({"dark": {"c": 1}})", "[[0, 0, 1]]", "[[0, 0, 0], [0, 0, 1], null]"}) {
    const Policy theta = parse_theta(text, "t", three_observations()).policy;
    CHECK(theta[1] == Vector{0, 0, 1});
    CHECK_NOTHROW(require_policy(three_observations(), theta));
  }
  check_refused([] { return parse_theta("{}", "t", three_observations()); }, "\"dark\" is missing");
}

TEST_CASE("a support lists or marks actions") {
  for (const char* row : {R"(["c", "a"])", R"({"a": 0.5, "c": 0.5})", "[1, 0, 1]",
                          "[true, false, true]", R"(["1/2", "0", "1/2"])"})
    CHECK(support_from(R"({"dark": )" + std::string(row) + "}") ==
          Support{{0, 1}, {0, 2}, {0, 1, 2}});
  check_refused([] { return support_from(R"({"dark": []})"); }, "allows no action");
  check_refused([] { return support_from(R"({"dark": ["d"]})"); }, "no action \"d\"");
  check_refused([] { return support_from(R"({"lit": ["c"]})"); }, "unavailable action");
  check_refused([] { return support_from(R"({"dark": ["a", "a"]})"); }, "repeats an action");
  check_refused([] { return support_from(R"({"dark": [0, 1, 2]})"); }, "is ambiguous");
}

TEST_CASE("in a support, quoted names are names, and bare numbers that could be are refused") {
  const auto support = [](const std::string& actions, const std::string& row, bool keyed) {
    const Pomdp model(tables(R"({"transition": [[[1], [1]]], "actions": )" + actions + "}"));
    return parse_support(keyed ? R"({"0": )" + row + "}" : "[" + row + "]", "s", model).front();
  };
  for (const bool keyed : {true, false}) {
    for (const char* both : {R"(["0", "1"])", R"(["1", "0"])", "[1, 1]", "[true, true]"})
      CHECK_MESSAGE(support("2", both, keyed) == Indices({0, 1}), both);
    for (const char* last : {R"(["1"])", "[false, true]", "[0.0, 1.0]", R"({"1": 1})"})
      CHECK_MESSAGE(support("2", last, keyed) == Indices{1}, last);
    for (const char* unclear : {"[0, 1]", "[1, 0]", "[1]", R"(["0", 1])"})
      check_refused([&] { return support("2", unclear, keyed); }, "Put names in quotes");
    CHECK(support(R"(["a", "b"])", "[0, 1]", keyed) == Indices{1});
    CHECK(support("[1, 2]", "[1, 2]", keyed) == Indices{0, 1});
  }
}

TEST_CASE("a policy's repairs keep its support") {
  const auto dark = [](const std::string& row) {
    const std::string text = R"({"lit": {"a": 1}, "dark": )" + row + "}";
    return std::pair(policy_from(text)[1], support_from(text)[1]);
  };
  const Rational tiny = power(10, -17);
  CHECK(dark("[0.99999999999999999, 1e-17, 0]") ==
        std::pair(Vector{1 - tiny, tiny, 0}, Indices{0, 1}));
  CHECK(dark("[1.0000000000000002, -2.220446049250313e-16, 0]") ==
        std::pair(Vector{1, 0, 0}, Indices{0}));
  check_refused([&] { return dark("[1.01, -0.01, 0]"); }, "negative entry");
}

}  // namespace pomgeo::test
