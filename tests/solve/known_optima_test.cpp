// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/model/families.hpp>

#include "solve/models.hpp"

namespace pomgeo {
namespace {

void check_optimum(const Pomdp& model, const std::string& digits, IntegerPolynomial leading_first) {
  const Real value = test::proved_optimum(model).value;
  CHECK(value.decimal(20) == digits);
  std::ranges::reverse(leading_first);
  CHECK(value.polynomial() == leading_first);
}

}  // namespace

TEST_CASE("the reset chains have their published optima") {
  CHECK(test::rational_optimum(reset_chain(1, 1)) == Rational(1, 2));
  check_optimum(reset_chain(1, 2), "0.14644660940672623780", {8, -8, 1});
  check_optimum(reset_chain(1, 3), "0.025646878975804445191", {171, -409, 323, -86, 2});
  check_optimum(reset_chain(1, 4), "0.0029897382219328316012",
                {95013, -513054, 1176597, -1482238, 1103946, -483316, 114061, -11040, 32});
  const Solution five = test::proved_optimum(reset_chain(1, 5));
  CHECK(five.policy[0][0].decimal(20) == "0.17215336547698830926");
  CHECK(five.value.decimal(20) == "0.00025964247913301853371");
  CHECK(five.value.polynomial().size() == 17);
  CHECK(five.value.polynomial().front() == 87552);
  CHECK(five.value.polynomial().back() == Integer("37570765279"));
}

TEST_CASE("Examples 19 and 22 have their published optima") {
  check_optimum(reset_chain(2, 2), "0.033025584452767620211", {272, -544, 312, -40, 1});
  check_optimum(test::data_model("example19-k3"), "0.0076951816731001254657",
                {61411, -150876, 121986, -32508, 243});
  check_optimum(test::data_model("example22-u2k2-thalf"), "0.0029607218896373108162",
                {9649, -18188, 8918, -364, 1});
  const Real three_by_two = test::proved_optimum(reset_chain(3, 2)).value;
  CHECK(three_by_two.decimal(20) == "0.0080573621604549261293");
  CHECK(three_by_two.polynomial().size() == 9);
  const Real two_by_three = test::proved_optimum(reset_chain(2, 3)).value;
  CHECK(two_by_three.decimal(20) == "0.00093833006613322291456");
  CHECK(two_by_three.polynomial().size() == 17);
}

TEST_CASE("the witness models have their optima") {
  check_optimum(test::data_model("maze"), "0.057345129808260982778", {811, -283, 31, -1});
  check_optimum(test::data_model("thm7-two-states-three-actions"), "0.17157287525380990240",
                {1, -6, 1});
  CHECK(test::rational_optimum(test::data_model("example1-n3")) == Rational(-1, 3));
  CHECK(test::rational_optimum(test::data_model("example1-nonuniform-reset")) == Rational(1, 9));
  const Solution third = test::proved_optimum(test::data_model("example3"));
  CHECK(third.value.lower() == 3);
  CHECK(third.fully_observed_value->lower() == 5);
  CHECK(test::rational_optimum(test::data_model("maze"), {.max_stochasticity = 0}) == 0);
}

TEST_CASE("without polynomials the digits are still proved") {
  const Real exact = test::proved_optimum(reset_chain(1, 3)).value.refined(120);
  const Real enclosed =
      test::proved_optimum(reset_chain(1, 3), {.polynomials = false, .digits = 100}).value;
  CHECK(!enclosed.is_exact());
  CHECK(enclosed.decimal(100) == exact.decimal(100));
}

TEST_CASE("the public files have their reference values") {
  const std::vector<std::pair<std::string, double>> references{
      {"1d", 1.044764},      {"4x3", 0.7361578}, {"cheese", 2.061182}, {"parr95", 6.327783},
      {"shuttle", 18.92336}, {"ejs2", 1.781073}, {"ejs3", -1.666667},  {"tiger", -20}};
  for (const auto& [name, value] : references) {
    const auto path = test::shared_path("corpus/" + name + ".pomdp");
    if (!path) return;
    const Solution solution =
        test::proved_optimum(read_model(*path).for_policies(), {.polynomials = false});
    CHECK(solution.value.to_double() == doctest::Approx(value).epsilon(1e-6));
  }
}

}  // namespace pomgeo
