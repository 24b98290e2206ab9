// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/model/describe.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/number.hpp>
#include <pomgeo/write/result.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

namespace pomgeo {
namespace {

std::string written_result(const Record& record, ResultFormat format, std::size_t digits = 20) {
  std::ostringstream out;
  write_result(out, record, {format, digits, false});
  return out.str();
}

}  // namespace

TEST_CASE("users' text stays text") {
  CHECK(json_string("a\"\\\n\x01é") == R"("a\"\\\n\u0001é")");
  CHECK(xml_text("<a b=\"'\">&") == "&lt;a b=&quot;&#39;&quot;&gt;&amp;");
  CHECK(dot_string("\\N\"&lt;") == R"("\\N\"&amp;lt;")");
  CHECK(terminal_text("\x1b[2Jé\xc2\x9b") == "\\u001b[2Jé\\u009b");
  CHECK(latex_text("a_1%é--θ中") == R"(a\_1\%é-{}-\ensuremath{\theta}{[}U+4E2D{]})");
  CHECK(csv_field("plain é") == "plain é");
  CHECK(csv_field("a,\"b\"") == R"("a,""b""")");
  CHECK(csv_field("=1+1") == "\"'=1+1\"");
  CHECK(csv_field("-1/2") == "-1/2");
  CHECK(csv_field("-1+A1") == "\"'-1+A1\"");
  CHECK(display_width("é中a") == 4);
  CHECK(terminal_text("\r\f\u2028") == R"(\u000d\u000c\u2028)");
  CHECK(xml_text("\xc3<b>").find('<') == std::string::npos);
  CHECK(latex_text("\xe2\\input").find("\\input") == std::string::npos);
  CHECK(dot_string(std::string(2001, '\\')) == '"' + std::string(4000, '\\') + R"(" + "\\")");
}

TEST_CASE("a policy's columns are in the model's order, whichever actions it plays") {
  PomdpData data = random_model({3, 3, 3, 0}, 1).data();
  data.actions = {"zulu", "alfa", "mike"};
  const Pomdp model(data);
  Indices choice{0, 1, 2};
  do {
    const Record result{{"policy", describe_policy(model, deterministic_policy(model, choice))}};
    HtmlPage page;
    page.sections.emplace_back().content = result;
    std::ostringstream html;
    write_html(html, page, 20);
    for (const std::string& text : {written_result(result, ResultFormat::text),
                                    written_result(result, ResultFormat::latex), html.str()}) {
      CHECK(text.find("zulu") < text.find("alfa"));
      CHECK(text.find("alfa") < text.find("mike"));
    }
  } while (std::ranges::next_permutation(choice).found);
}

TEST_CASE("radicals and polynomials are written as people write them") {
  const auto radical = [](const IntegerPolynomial& minimal, std::size_t root) {
    return radical_expression(*real_roots(minimal)[root].radical());
  };
  CHECK(radical({1, -8, 8}, 0).text == "(2 - sqrt(2))/4");
  CHECK(radical({1, -8, 8}, 1).latex == R"(\frac{2 + \sqrt{2}}{4})");
  CHECK(radical({-1, 2, 1}, 1).text == "sqrt(2) - 1");
  CHECK(radical({-8, 0, 9}, 0).text == "-2*sqrt(2)/3");
  CHECK(polynomial_expression({-1, 1, 0, -2}).text == "-2x^3 + x - 1");
}

TEST_CASE("an enclosure is printed rounded outwards") {
  const Real third = Real::enclosure(Rational(-2, 3), Rational(1, 3));
  CHECK(interval_expression(third, 2).text == "[-0.67, 0.34]");
}

TEST_CASE("JSON has the fixed forms of numbers") {
  const Record record{{"n", 3}, {"q", Rational(1, 3)}, {"x", Real(Rational(1, 2))}, {"e", List()}};
  CHECK(written_result(record, ResultFormat::json) == R"({
  "format_version": 1,
  "n": 3,
  "q": "1/3",
  "x": {
    "decimal": "0.5",
    "lower": "1/2",
    "upper": "1/2",
    "polynomial": ["-1", "2"]
  },
  "e": []
}
)");
  const Record enclosed{{"x", Real::enclosure(1, 2)}};
  const std::string text = written_result(enclosed, ResultFormat::json);
  CHECK(text.find("\"polynomial\"") == std::string::npos);
  CHECK(text.find("\"note\"") != std::string::npos);
}

TEST_CASE("text is laid out as each part asks") {
  const Record record{
      {"best_value", real_roots({1, -8, 8})[0]},
      {"q", Rational(100, 301)},
      {"law", by_name<Rational>({"a_b", "é"}, {Rational(1, 3), Rational(2, 3)})},
      {"matrix", Datum(std::vector<Vector>{{1, Rational(-1, 2)}, {10, 0}}, Layout::matrix)},
      {"rows",
       Table{Record{{"k", 1}, {"z", true}}, Record{{"k", 10}, {"y", "new"}, {"z", false}}}}};
  CHECK(written_result(record, ResultFormat::text, 5) == R"(best value  (2 - sqrt(2))/4 ≈ 0.14645
            root of 8x^2 - 8x + 1
q           100/301 ≈ 0.33223

law:
  a_b  1/3
  é    2/3

matrix:
   1  -1/2
  10     0

rows:
   k  y    z
   1       yes
  10  new  no
)");
}

TEST_CASE("a layout follows what is declared, whatever the label or the shape") {
  const auto text = [](const char* key, const Datum& value) {
    return written_result({{key, value}}, ResultFormat::text, 3);
  };
  const Matrix rows{{1, 2}, {30, 4}};
  CHECK(text("x", Datum(rows, Layout::matrix)) == "x:\n   1  2\n  30  4\n");
  CHECK(text("x", Datum(rows, Layout::lines)) == "x:\n  1, 2\n  30, 4\n");
  CHECK(text("x", rows) == "x:\n  1  1, 2\n  2  30, 4\n");

  const Record row = by_name<Real>({"a"}, {real_roots({-2, 0, 1})[1]});
  const Record headed = Record::named(Layout::grid, {"from", "to", "length"}).add("s", row);
  CHECK(text("x", headed).starts_with("x:\n  from  to  length\n"));
  CHECK(text("policy", Record::named(Layout::grid).add("s", row)).starts_with("policy:\n  s  a"));
}

TEST_CASE("text leaves out what would drown the reader, and says so") {
  IntegerPolynomial minimal(129, 1002);
  minimal[0] = -2;
  minimal[128] = 1;
  const Record record{{"x", Real(minimal, 0, 1)}, {"q", power(Rational(1000, 999), 300)}};
  const std::string text = written_result(record, ResultFormat::text);
  CHECK(text.size() < 300);
  CHECK(text.find("algebraic of degree 128") != std::string::npos);
  CHECK(text.find("--format json has them all") != std::string::npos);
  CHECK(written_result(record, ResultFormat::text, 1000).find("left out") == std::string::npos);
}

}  // namespace pomgeo
