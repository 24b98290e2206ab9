// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <pomgeo/base/error.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/polytope/faces.hpp>
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/write/polytope.hpp>
#include <pomgeo/write/result.hpp>

#include <nlohmann/json.hpp>
#include <sstream>

#include "polytope/samples.hpp"
#include "support/files.hpp"

namespace pomgeo {
namespace {

std::string vertices_as(const Polytope& polytope, ListingFormat format, std::size_t threads = 0) {
  std::ostringstream out;
  write_vertices(out, polytope, {}, {.format = format, .threads = threads});
  return out.str();
}

std::string facets_as(const Polytope& polytope, ListingFormat format) {
  std::ostringstream out;
  write_facets(out, polytope, polytope.facets(), {.format = format});
  return out.str();
}

// The rows between "begin" and "end" of cdd or lrs, which may leave the row count open.
Matrix cdd_rows(const std::string& text) {
  std::istringstream in(text.substr(text.rfind("begin\n")));
  std::string word;
  std::size_t width = 0;
  in >> word >> word >> width >> word;
  Matrix rows;
  while (in >> word && word != "end") {
    if (rows.empty() || rows.back().size() == width) rows.emplace_back();
    rows.back().emplace_back(word, 10);
  }
  return rows;
}

Matrix cdd_points(const std::string& text) {
  Matrix points = cdd_rows(text);
  for (Vector& row : points) {
    REQUIRE(row.front() == 1);
    row.erase(row.begin());
  }
  std::ranges::sort(points);
  return points;
}

std::size_t cdd_inequality_count(const std::string& text) {
  const std::size_t at = text.rfind("linearity ");
  return cdd_rows(text).size() - (at == std::string::npos ? 0 : std::stoul(text.substr(at + 10)));
}

std::string listed_by(const std::vector<std::string>& arguments) {
  const test::Run run = test::run_pomgeo(arguments);
  INFO(run.err);
  REQUIRE(run.status == 0);
  return run.out;
}

TEST_CASE("lrs and cdd turn our facets into our vertices, and back") {
  if (!test::has_program("lrs") || !test::has_program("scdd_gmp")) return;
  const test::Scratch folder;
  for (const auto seed : test::seeds(48)) {
    CAPTURE(seed);
    const Polytope polytope = test::Sample(seed).polytope;
    const Matrix points = test::sorted_points(polytope);
    const std::string ine = folder.write("h.ine", facets_as(polytope, ListingFormat::cdd));
    const std::string ext = folder.write("v.ext", vertices_as(polytope, ListingFormat::cdd));
    REQUIRE(cdd_points(folder.read("v.ext")) == points);
    REQUIRE(cdd_points(test::run_program({"lrs", ine}).out) == points);
    test::run_program({"scdd_gmp", ine});
    REQUIRE(cdd_points(folder.read("h.ext")) == points);
    if (points.size() == 1) continue;
    const std::size_t facets = polytope.facets().inequalities.size();
    REQUIRE(cdd_inequality_count(test::run_program({"lrs", ext}).out) == facets);
    test::run_program({"scdd_gmp", ext});
    REQUIRE(cdd_inequality_count(folder.read("v.ine")) == facets);
  }
}

TEST_CASE("4ti2 finds the same J from the balance equations") {
  if (!test::has_program("4ti2-rays")) return;
  const test::Scratch folder;
  for (const auto seed : test::seeds(12)) {
    CAPTURE(seed);
    const Pomdp model = seed % 2 == 0 ? test::Random(seed).model(6, 1, 3).fully_observed()
                                      : random_model({.states = 7, .successors = 2}, seed);
    const LinearSystem system = j_system(model);
    // All but the first equation, the total, are homogeneous.
    std::ostringstream matrix;
    matrix << system.equations.size() - 1 << ' ' << system.coordinates << '\n';
    for (std::size_t i = 1; i < system.equations.size(); ++i)
      for (const Rational& x : dense(primitive(system.equations[i]).linear, system.coordinates))
        matrix << x << ' ';
    folder.write("cone.mat", matrix.str());
    test::run_program({"4ti2-rays", "-q", "-parb", folder.path("cone")});
    Matrix rays = cdd_rows(
        "begin\n" +
        folder.read("cone.ray").replace(folder.read("cone.ray").find('\n'), 1, " integer "));
    for (Vector& ray : rays) {
      const Rational total = sum(ray);
      for (Rational& x : ray) x /= total;
    }
    std::ranges::sort(rays);
    REQUIRE(rays == cdd_points(vertices_as(Polytope::j(model), ListingFormat::cdd)));
  }
}

TEST_CASE("polymake reads our files, and finds our f-vectors") {
  if (!test::has_program("polymake")) return;
  const test::Scratch folder;
  std::string script = "use application 'polytope';\n";
  std::string expected;
  for (const auto seed : test::seeds(18)) {
    const Polytope polytope = test::Sample(seed + 100).polytope;
    if (polytope.dimension() == 0) continue;
    std::string line;
    for (const Integer& count : f_vector(polytope)) line += count.get_str() + ' ';
    line.back() = '\n';
    const std::string stem = std::to_string(seed);
    for (const std::string& path :
         {folder.write(stem + "v.poly", vertices_as(polytope, ListingFormat::polymake)),
          folder.write(stem + "h.poly", facets_as(polytope, ListingFormat::polymake))}) {
      script += "print load('" + path + "')->F_VECTOR, \"\\n\";\n";
      expected += line;
    }
  }
  const test::Run run =
      test::run_program({"polymake", "--no-config", "--script", folder.write("check.pl", script)});
  INFO(run.err);
  CHECK(run.out == expected);
}

TEST_CASE("JSON and CSV hold the vertices, and JSON their meanings") {
  for (const auto seed : test::seeds(60)) {
    CAPTURE(seed);
    const Polytope polytope = test::Sample(seed).polytope;
    const std::vector<Vertex> vertices = list_vertices(polytope);
    const auto json = nlohmann::json::parse(vertices_as(polytope, ListingFormat::json));
    REQUIRE(json.at("count") == vertices.size());
    REQUIRE(json.at("dimension") == polytope.dimension());
    REQUIRE(json.at("coordinates").size() == vertices[0].point.size());
    std::string csv;
    for (std::size_t v = 0; v < vertices.size(); ++v) {
      std::ostringstream described;
      write_result(described, describe(polytope, vertices[v]), {.format = ResultFormat::json});
      auto meaning = nlohmann::json::parse(described.str());
      REQUIRE(json.at("vertices").at(v) == meaning.at("point"));
      meaning.erase("point");
      meaning.erase("format_version");
      REQUIRE(json.at("meanings").at(v) == meaning);
      for (const Rational& x : vertices[v].point) csv += x.get_str() + ',';
      csv.back() = '\n';
    }
    const std::string written = vertices_as(polytope, ListingFormat::csv);
    REQUIRE(written.substr(written.find('\n') + 1) == csv);
    REQUIRE(nlohmann::json::parse(facets_as(polytope, ListingFormat::json)).at("facets").size() ==
            polytope.facets().inequalities.size());
  }
}

TEST_CASE("numbers of every length are printed as GMP prints them") {
  for (long digits = 1; digits <= 45; ++digits) {
    for (const int offset : {-1, 0, 1}) {
      const Rational leave = 1 / Rational(power(10, digits) + offset - 1);
      const std::string model = R"({"transition": [[[")" + Rational(1 - leave).get_str() +
                                R"(", ")" + leave.get_str() +
                                R"("]], [[1, 0]]], "reward": [[-1], [-2]]})";
      const Polytope j = Polytope::j(parse_model(model, "test").for_dynamics());
      const Vertex vertex = list_vertices(j).at(0);
      REQUIRE(vertices_as(j, ListingFormat::text)
                  .ends_with("[" + vertex.point[0].get_str() + "; " + vertex.point[1].get_str() +
                             "]  policy {0: 0, 1: 0}  class {0, 1}  reward " +
                             vertex.reward->get_str() + '\n'));
    }
  }
}

TEST_CASE("a long listing is the same at any thread count, in the iterator's order") {
  const Polytope j = Polytope::j(random_model({.states = 8, .successors = 2}, 5));
  const std::string text = vertices_as(j, ListingFormat::text, 1);
  CHECK(vertices_as(j, ListingFormat::text, 2) == text);
  CHECK(vertices_as(j, ListingFormat::text, 16) == text);
  Matrix rows = cdd_rows(vertices_as(j, ListingFormat::cdd));
  for (Vector& row : rows) row.erase(row.begin());
  CHECK(rows.size() > 1000);
  CHECK(rows == points_of(list_vertices(j)));
}

TEST_CASE("F_theta is listed as in Example 13") {
  const auto listing = nlohmann::json::parse(
      listed_by({"vertices", "f-theta", test::data_path("example10.json"), "--format", "json"}));
  CHECK(listing.at("vertices") == nlohmann::json::parse(R"([
      ["theta", "1 - theta", "0", "0", "0", "0"], ["0", "0", "theta", "1 - theta", "0", "0"],
      ["0", "0", "0", "0", "1", "0"], ["0", "0", "0", "0", "0", "1"]])"));
}

TEST_CASE("G of the noisy sensor is a hexagon, in facets and in faces") {
  const std::string model = test::data_path("prop9-hexagon.json");
  const auto faces = nlohmann::json::parse(listed_by({"faces", "g", model, "--format", "json"}));
  CHECK(faces.at("f_vector") == nlohmann::json::parse("[6, 6]"));
  CHECK(faces.at("edges") == nlohmann::json::parse("[[0,1], [0,2], [1,3], [2,4], [3,5], [4,5]]"));
  CHECK(listed_by({"faces", "g", model, "--edges"}).ends_with("  v5: v3 v4\n"));
  CHECK(listed_by({"facets", "g", model}).find("  2*p(0|1) - 2*p(0|2) <= 1\n") !=
        std::string::npos);
}

TEST_CASE("the commands count, limit and shard") {
  CHECK(listed_by({"vertices", "kirchhoff", "--states", "11", "--count"}) == "10976184\n");
  CHECK(listed_by({"vertices", "kirchhoff", "--states", "5000", "--count"}).size() > 16000);
  const std::vector<std::string> xi{"vertices", "kirchhoff", "--format", "cdd", "--states"};
  const auto with = [&](std::vector<std::string> more) {
    more.insert(more.begin(), xi.begin(), xi.end());
    return cdd_points(listed_by(more));
  };
  CHECK(with({"30", "--limit", "7"}).size() == 7);
  CHECK(with({"3", "--limit", "0"}).empty());
  Matrix parts = with({"4", "--shard", "1/2"});
  for (const Vector& point : with({"4", "--shard", "2/2"})) parts.push_back(point);
  std::ranges::sort(parts);
  CHECK(parts == with({"4"}));
}

TEST_CASE("listings that cannot be made are refused with the cause, before any output") {
  const std::string model = test::data_path("example10.json");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"vertices", "kirchhoff", "--states", "13"}, "1421542641 vertices"},
      {{"vertices", "kirchhoff", "--states", "0"}, "1 to 1000"},
      {{"vertices", "kirchhoff"}, "--states"},
      {{"vertices", "j", "--states", "2"}, "only for kirchhoff"},
      {{"vertices", "j", model, "--shard", "0/2"}, "no shard 0/2"},
      {{"vertices", "j", model, "--shard", "1/"}, "I/N"},
      {{"vertices", "slice", model}, "--theta"},
      {{"vertices", "g-theta", model, "--format", "cdd"}, "--theta"},
      {{"facets", "f-theta", model}, "--theta"},
      {{"faces", "kirchhoff", "--states", "8"}, "2^57"},
      {{"plot", "kirchhoff", "--states", "3"}, "dimension 6"},
      {{"plot", "feasible", model}, "2 states and 2 actions"},
      {{"plot", "reward", model, "--x", "0:7"}, "such as \"0:0\""},
      {{"plot", "reward", model, "--x", "0:0", "--y", "0:1"}, "no other action"}};
  for (const auto& [arguments, cause] : cases) {
    const test::Run run = test::run_pomgeo(arguments);
    INFO(run.err);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK(run.err.find(cause) != std::string::npos);
  }
}

TEST_CASE("a closed pipe ends an endless listing quietly") {
  const test::Run run =
      test::run_program({"bash", "-o", "pipefail", "-c",
                         "\"$0\" vertices kirchhoff --states 25 --all | head -c 100000 | wc -c",
                         test::pomgeo_path()});
  CHECK(run.status == 0);
  CHECK(run.out == "100000\n");
  CHECK(run.err.empty());
}

TEST_CASE("a cdd listing that cddlib cannot read comes with a note") {
  // J is the one point (1, leave) / (1 + leave), whose longest entry has 2 digits + 3 characters.
  const auto listed = [](const std::string& command, long digits, const std::string& format) {
    const Rational leave = power(10, -digits);
    const test::Run run =
        test::run_pomgeo({command, "j", "-", "--format", format},
                         R"({"transition": [[[")" + Rational(1 - leave).get_str() + R"(", ")" +
                             leave.get_str() + R"("]], [[1, 0]]], "reward": [[1], [2]]})");
    REQUIRE(run.status == 0);
    return run.err;
  };
  CHECK(listed("vertices", 498, "cdd").empty());
  CHECK(listed("vertices", 499, "cdd").find("cddlib can crash") != std::string::npos);
  CHECK(listed("vertices", 499, "polymake").empty());
  CHECK(listed("facets", 900, "cdd").empty());
  CHECK(listed("facets", 1100, "cdd").find("cddlib can crash") != std::string::npos);

  // G of one observation and one action is a point, with an equation for each state.
  for (const std::size_t states : {1039, 1040}) {
    const Polytope g = Polytope::g(random_model({states, 1, 1, 1}, 0));
    std::ostringstream out;
    const Names notes = write_facets(out, g, g.compact_facets(), {.format = ListingFormat::cdd});
    CHECK(notes.size() == states - 1039);
  }
}

TEST_CASE("Xi with too many coordinates is refused before any output") {
  const Polytope xi = Polytope::kirchhoff(random_model({4000, 1, 1, 1}, 0));
  std::ostringstream out;
  CHECK_THROWS_AS(write_vertices(out, xi, {.limit = 1}, {}), InputError);
  CHECK(out.str().empty());
}

}  // namespace
}  // namespace pomgeo
