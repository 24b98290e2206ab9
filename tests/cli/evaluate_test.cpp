// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <pomgeo/exact/rational.hpp>

#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace pomgeo {
namespace {

TEST_CASE("evaluate says what a limit left out, and how to get it") {
  const test::Scratch folder;
  const std::string model = folder.write(
      "model.json",
      test::run_pomgeo({"example", "random", "--states", "60", "--successors", "2"}).out);
  const auto evaluated = [&](int status, std::vector<std::string> options) {
    options.insert(options.begin(), {"evaluate", model, "--format", "json"});
    const test::Run run = test::run_pomgeo(options);
    REQUIRE(run.status == status);
    REQUIRE(run.err.empty());
    return nlohmann::json::parse(run.out);
  };
  const auto whole = evaluated(0, {});
  CHECK(whole.contains("gradient"));
  CHECK(!whole.contains("left_out"));

  const auto value = evaluated(0, {"--value-only"});
  CHECK(value.at("value") == whole.at("value"));
  CHECK(!value.contains("stationary_law"));
  CHECK(!value.contains("note"));

  const auto small = evaluated(3, {"--size-limit", "1000"});
  CHECK(small.at("value") == whole.at("value"));
  CHECK(small.at("left_out") ==
        nlohmann::json{"stationary_law", "gain", "bias", "action_values", "gradient"});
  CHECK(!small.contains("stationary_law"));
  CHECK(small.at("note").get<std::string>().find("--size-limit") != std::string::npos);

  const auto late = evaluated(3, {"--time-limit", "0", "--law-only"});
  const auto end = [](const nlohmann::json& result, const char* key) {
    return Rational(result.at("value").at(key).get<std::string>());
  };
  CHECK(end(late, "lower") < end(whole, "lower"));
  CHECK(end(late, "upper") > end(whole, "lower"));
  CHECK(late.at("left_out") == nlohmann::json{"stationary_law"});
  CHECK(late.at("note").get<std::string>().find("--time-limit") != std::string::npos);
}

}  // namespace
}  // namespace pomgeo
