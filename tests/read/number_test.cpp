// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/read/law_file.hpp>
#include <pomgeo/read/number.hpp>

#include <array>

#include <fmt/format.h>

#include "read/helpers.hpp"
#include "support/random.hpp"

namespace pomgeo::test {
namespace {

/// A row of numbers, as the start of a .pomdp file.
ModelFile with_start_row(const std::string& row, bool strict = false) {
  ReadOptions options;
  options.strict = strict;
  const auto states = std::to_string(std::ranges::count(row, ' ') + 1);
  return parse_model("states: " + states + " actions: 1\nstart: " + row + "\nT: 0 identity", "m",
                     options);
}

Vector repaired(const std::string& row) {
  const ModelFile file = with_start_row(row);
  CHECK(file.repairs().size() == 1);
  check_refused([&] { return with_start_row(row, true); }, "start sums to");
  return file.for_dynamics().start();
}

Rational json_reward(const std::string& number, const ReadOptions& options = {}) {
  return tables(R"({"transition": [[[1]]], "reward": [[)" + number + "]]}", options).reward[0][0];
}

}  // namespace

TEST_CASE("every spelling of a number is read exactly") {
  for (const char* half :
       {"0.5", ".5", "+.50", "5e-1", "5.E-1", "0.05E+1", "1/2", " 02 / 04 ",
        "0.500000000000000000000000", "50000000000000000000/100000000000000000000"})
    CHECK_MESSAGE(parse_number(half) == Rational(1, 2), half);
  CHECK(parse_number("-010") == -10);
  CHECK(parse_number("-0") == 0);
  CHECK(parse_number("1.") == 1);
  CHECK(parse_number("18446744073709551616") == power(2, 64));
  CHECK(parse_number("-3e-400") == -3 * power(10, -400));
  CHECK(parse_numbers("1/3, 0.5,0") == fractions({"1/3", "1/2", "0"}));
}

TEST_CASE("numbers near the size of a machine word agree with GMP") {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string digits;
    for (std::size_t i = random.between(1, 23); i > 0; --i)
      digits += std::to_string(random.below(10));
    const std::size_t places = random.between(0, digits.size());
    const Integer whole(digits, 10);
    CHECK(parse_number("7/1" + digits) == ratio(7, Integer("1" + digits, 10)));
    CHECK(parse_number(digits.insert(digits.size() - places, ".")) ==
          whole * power(10, -static_cast<long>(places)));
  }
}

TEST_CASE("what is not a number is refused") {
  for (const char* text : {"", ".", "-", "1e", "e5", "1/", "/2", "1/-2", "0.5/2", "1,5", "1 2",
                           "0x10", "nan", "inf", "--1", "1/2/3", "1e2.5"})
    check_refused([&] { return parse_number(text); }, "is not a number");
  check_refused([] { return parse_number("1/00"); }, "divides by zero");
  check_refused([] { return parse_number("1e999999999"); }, "limit of 4000");
  check_refused([] { return parse_number("0e-99999999999999999999999"); }, "limit of 4000");
  check_refused([] { return parse_number(std::string(100'001, '1')); }, "limit of 100000");
}

TEST_CASE("a printed double becomes its fraction, and nothing else changes") {
  CHECK(json_reward("0.15000000000000002") == Rational(3, 20));
  CHECK(json_reward("-0.3333333333333333") == Rational(-1, 3));
  CHECK(json_reward("3.3333333333333335e-05") == Rational(1, 30'000));
  CHECK(json_reward("30000000000.000004") == 30'000'000'000);
  for (const char* kept : {"0.333333333333333", "0.333333333333333333", "1.1102230246251565e-16",
                           "0.7853981633974483", "12345678901234567", "3000000000", "1e400"})
    CHECK_MESSAGE(json_reward(kept) == parse_number(kept), kept);
  CHECK(json_reward("\"0.15000000000000002\"") == parse_number("0.15000000000000002"));
  ReadOptions strict;
  strict.strict = true;
  CHECK(json_reward("0.15000000000000002", strict) == parse_number("0.15000000000000002"));
}

TEST_CASE("a row that sums to 1 stands") {
  for (const char* row : {"0.06 0.94", "0.333333 0.666667", "1e-12 0.999999999999"}) {
    const ModelFile file = with_start_row(row);
    std::string list = row;
    std::ranges::replace(list, ' ', ',');
    CHECK(file.for_dynamics().start() == parse_numbers(list));
    CHECK(file.repairs().empty());
  }
}

TEST_CASE("a rounded row is repaired and reported") {
  CHECK(repaired("0.85 0.15000000000000002") == fractions({"17/20", "3/20"}));
  CHECK(repaired("0.083333 0.083333 0.833333 0.000000") == fractions({"1/12", "1/12", "5/6", "0"}));
  CHECK(repaired("0.3333 0.3333 0.3333") == fractions({"1/3", "1/3", "1/3"}));
  CHECK(repaired("0.5 0.49995") == fractions({"10000/19999", "9999/19999"}));
  CHECK(repaired("0.00001 1") == fractions({"1/100001", "100000/100001"}));
  CHECK(with_start_row("0.333333 0.333333 0.333333").repairs()[0] ==
        "m: line 2: start: read 0.333333 as 1/3");
}

TEST_CASE("no repair takes a discount to 0 or from below 1 to 1") {
  for (const std::string text : {"0.9999999999999999", "0.99999999999999989",
                                 "9.999999999999994e-1", "1.1102230246251565e-16", "1e-400"}) {
    CHECK(tables(R"({"transition": [[1]], "discount": )" + text + "}").criterion.discount() ==
          parse_number(text));
    CHECK(tables("states: 1 actions: 1 T: 0 identity discount: " + text).criterion.discount() ==
          parse_number(text));
  }
  CHECK(tables(R"({"transition": [[1]], "discount": 0.9500000000000001})").criterion.discount() ==
        Rational(19, 20));
}

TEST_CASE("a repaired row has the support that was written") {
  const std::array large{
      "1",       "1.0",     "0.9999999999999999", "0.99999999999999999", "1.0000000000000002",
      "0.99999", "0.999999"};
  const std::array small{"0",
                         "1e-17",
                         "1e-300",
                         "1.1102230246251565e-16",
                         "0.00001",
                         "-1e-17",
                         "-2.220446049250313e-16",
                         "-1.1920929e-07",
                         "-0.0"};
  for (const std::string first : large) {
    for (const char* second : small) {
      for (const char* third : small) {
        const std::string row = fmt::format("{},{},{}", first, second, third);
        CAPTURE(row);
        const Vector written = parse_numbers(row);
        const std::string rows = fmt::format("[[{}], [0, 1, 0], [0, 0, 1]]", row);
        const PomdpData data = tables(
            fmt::format(R"({{"transition": {0}, "observation": {0}, "start": [{1}]}})", rows, row));
        for (std::size_t i = 0; i < 3; ++i) CHECK((data.start[i] > 0) == (written[i] > 0));
        CHECK(dense(data.transition[0][0], 3) == data.start);
        CHECK(dense(data.sensor[0], 3) == data.start);
        CHECK(parse_laws(R"({"laws": {"a": [)" + row + "]}}", "l").laws[0] == data.start);
      }
    }
  }
  CHECK(with_start_row("0.9999999999999999 1/10000000000000000").repairs().empty());
}

TEST_CASE("negative round-off is zero, and leads nowhere") {
  const ModelFile file = with_start_row("1 -1e-17");
  CHECK(file.for_dynamics().start() == Vector{1, 0});
  CHECK(file.repairs() == Names{"m: line 2: start: read -1e-17 as 0"});
  check_refused([] { return with_start_row("1 -1e-17", true); }, "negative entry");
  check_refused([] { return with_start_row("1.000001 -0.000001"); }, "negative entry");
  check_model_refused(R"({"transition": [[1, "-1e-17"], [0, 1]]})", "negative entry");
  CHECK(parse_model("states: 2 actions: 1 observations: 1 O: * uniform T: 0 1 -1e-17 1 0", "m")
            .for_policies()
            .states() == Names{"0", "(start)"});
}

TEST_CASE("a message about a sum near 1 shows the excess") {
  CHECK(with_start_row("1.0 1e-40").repairs()[0].ends_with("divided by its sum, 1 + 1e-40"));
  CHECK(with_start_row("0.5 0.49995").repairs()[0].ends_with("divided by its sum, 1 - 0.00005"));
  check_refused([] { return with_start_row("1.0 1e-25", true); }, "(1 + 1e-25), not 1");
  check_refused([] { return with_start_row("1.0 1e-90", true); }, "about 1 + 1e-90, not 1");
}

TEST_CASE("any other row is an error with its line and its sum") {
  check_refused([] { return with_start_row("1.2 2.0"); }, "m: line 2: start sums to 16/5");
  check_refused([] { return with_start_row("0 0"); }, "m: line 2: start sums to 0,");
  check_refused([] { return with_start_row("0.333 0.333 0.333"); }, "sums to 999/1000");
  check_refused([] { return with_start_row("1/3 0.333333 0.333333"); }, "sums to");
  check_refused([] { return with_start_row("1.5 -0.5"); }, "negative entry \"-0.5\"");
  check_model_refused(R"({"transition": [[["0.99999"]]]})", "sums to 99999/100000");
}

}  // namespace pomgeo::test
