// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/study/reproduce.hpp>

#include <doctest/doctest.h>

namespace pomgeo {
namespace {

const Real& number_in(const Reproduced& row, std::string_view key) {
  return row.computed.at(key).as<Real>();
}

TEST_CASE("exactly the corrected statements fail") {
  for (const char* source :
       {"Ortner", "Section", "Theorem 7", "Remark", "Proposition 9", "Lemma", "Table"}) {
    for (const Reproduced& row : reproduce({}, source).rows) {
      CAPTURE(row.printed);
      CHECK(row.verdict == (row.correction.empty() ? Verdict::holds : Verdict::fails));
    }
  }
}

TEST_CASE("the examples come out at their known values") {
  const Reproduction result = reproduce({}, "Example");
  REQUIRE(result.verdict() == Verdict::holds);
  CHECK(number_in(result.rows[1], "reward").lower() == ratio(-1, 3));
  CHECK(number_in(result.rows[3], "reward").lower() == ratio(1, 9));
  CHECK(number_in(result.rows[4], "reward").polynomial() == IntegerPolynomial{-1, 31, -283, 811});
  CHECK(number_in(result.rows[4], "east_in_cell_3").polynomial() ==
        IntegerPolynomial{-2, 4, -2, 1});
  CHECK(number_in(result.rows[5], "fully_observed").lower() == 5);
  CHECK(number_in(result.rows[5], "reward").lower() == 3);
}

TEST_CASE("Xi, from its inequalities alone, has the known numbers of faces") {
  const Reproduction result = reproduce({}, "Appendix B");
  REQUIRE(result.verdict() == Verdict::holds);
  const auto f_vector_in = [](const Reproduced& row) {
    Vector counts;
    for (const Datum& count : row.computed.at("f_vector").as<List>())
      counts.push_back(count.as<Rational>());
    return counts;
  };
  CHECK(f_vector_in(result.rows.at(2)) == Vector{8, 27, 49, 51, 30, 9});
  CHECK(f_vector_in(result.rows.at(3)) ==
        Vector{24, 209, 956, 2675, 4953, 6339, 5740, 3712, 1710, 552, 120, 16});
}

TEST_CASE("a row that surprises, or runs out of time, shows in the verdict") {
  Reproduction table = reproduce({}, "Table 1");
  CHECK(table.verdict() == Verdict::holds);
  table.rows.back().correction.clear();
  CHECK(table.verdict() == Verdict::fails);
  table.rows.back().is_simulated = true;
  CHECK(table.verdict() == Verdict::holds);
  ClaimOptions hurried;
  hurried.deadline = Deadline(0);
  CHECK(reproduce(hurried).verdict() == Verdict::undecided);
  CHECK_THROWS_AS((void)reproduce({}, "Theorem 99"), InputError);
}

}  // namespace
}  // namespace pomgeo
