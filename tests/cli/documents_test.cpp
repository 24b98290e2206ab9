// SPDX-License-Identifier: GPL-3.0-or-later
// LaTeX and HTML, checked by the programs that read them.
#include <doctest/doctest.h>
#include <unistd.h>

#include <sstream>

#include "support/files.hpp"

namespace pomgeo {
namespace {

constexpr std::string_view awkward_model = R"json({
  "description": "</title><img src=x> \\input{nothing} %",
  "states": ["a_1 %", "b&#", "c\\<\"é"],
  "observations": ["<script>_%&#\\\"é</script>", "[x] θ 中"],
  "actions": ["*go_{%&#\\<\"é", "=1 $^~"],
  "transition": [[[0,1,0], [1,0,0]], [[1,0,0], [0,0,1]], [["1/2",0,"1/2"], [1,0,0]]],
  "observation": [[1,0], [1,0], [0,1]],
  "reward": [[0,0], [0,0], [1,"1/3"]]})json";

/// The words MODEL, POLICY and CERTIFICATE stand for files.
constexpr std::string_view latex_commands = R"(info MODEL
evaluate MODEL --policy POLICY
solve MODEL --certificate CERTIFICATE --all-optima
solve MODEL --digits 2000
check MODEL CERTIFICATE
vertices kirchhoff MODEL
vertices j MODEL
vertices g MODEL
vertices g-theta MODEL
vertices f-theta MODEL
vertices slice MODEL --theta POLICY
facets j MODEL
faces g MODEL
verify all MODEL --evidence
verify all MODEL --discount 1/2 --evidence
verify --list
ortner --policies 000,010,101,110 --target 111
closed-form --actions 4 --table
reproduce --only Example
formula MODEL
policy-model MODEL --family cyclic --size 1 --policy POLICY --neighbourliness
learn MODEL --iterations 10)";

class AwkwardFiles {
 public:
  AwkwardFiles() {
    folder.write("MODEL", std::string(awkward_model));
    folder.write("POLICY", R"([["1/3", "2/3"], [1, 0]])");
  }

  [[nodiscard]] std::string output_of(const std::string& command) const {
    std::vector<std::string> arguments;
    std::istringstream words(command);
    for (std::string word; words >> word;) {
      const bool is_file = word == "MODEL" || word == "POLICY" || word == "CERTIFICATE";
      arguments.push_back(is_file ? folder.path(word) : word);
    }
    const test::Run run = test::run_pomgeo(arguments);
    INFO(command << "\n" << run.err);
    REQUIRE(run.status == 0);
    return run.out;
  }

  void check_compiles(const std::string& document) const {
    const test::Run run = test::run_program({"pdflatex", "-interaction=nonstopmode",
                                             "-halt-on-error", "-output-directory", folder.path(""),
                                             folder.write("paper.tex", document)});
    INFO(run.out);
    CHECK(run.status == 0);
    CHECK(folder.read("paper.log").find("Missing character") == std::string::npos);
  }

  test::Scratch folder;
};

std::size_t occurrences_in(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

}  // namespace

TEST_CASE("pdflatex compiles the output of every command, whatever the names") {
  if (!test::has_program("pdflatex")) return;
  const AwkwardFiles files;
  std::string document =
      "\\documentclass{article}\\usepackage{amsmath,array,booktabs,graphicx,longtable}\n"
      "\\begin{document}\n";
  std::istringstream commands{std::string(latex_commands)};
  for (std::string command; std::getline(commands, command);)
    document += files.output_of(command + " --format latex");
  files.check_compiles(document + "\\end{document}\n");
  files.check_compiles(files.output_of("solve MODEL --format latex --standalone"));
  files.check_compiles(files.output_of("learn MODEL --iterations 10 --format tikz --standalone"));
}

TEST_CASE("pdflatex compiles figures that are longer than TeX's longest length") {
  if (!test::has_program("pdflatex") || !test::has_program("dot")) return;
  const AwkwardFiles files;
  const std::string long_name = files.folder.write(
      "long.json", R"({"transition": [[[0, 1], [1, 0]], [[0, 1], [1, 0]]], "states": [")" +
                       std::string(3000, 'W') + R"(", "b"]})");
  for (const auto& [figure, model] : {std::pair("graph", test::input_path("faults/long-line.json")),
                                      std::pair("feasible", long_name)})
    files.check_compiles(
        test::run_pomgeo({"plot", figure, model, "--format", "tikz", "--standalone"}).out);
}

TEST_CASE("pdflatex compiles a formula of thousands of terms") {
  if (!test::has_program("pdflatex")) return;
  const AwkwardFiles files;
  files.folder.write("MODEL", files.output_of("example random --states 8 --noise 2"));
  files.check_compiles(files.output_of("formula MODEL --format latex --standalone"));
}

TEST_CASE("Chromium shows the report's figures, and the names as text") {
  if (!test::has_program("chromium")) return;
  const AwkwardFiles files;
  const std::string page = files.folder.write("report.html", files.output_of("report MODEL"));
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + files.folder.path("profile"),
                                   "--dump-dom",
                                   "file://" + page};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  const std::string dom = test::run_program(command).out;
  CHECK(occurrences_in(dom, "<section") == 7);
  CHECK(occurrences_in(dom, "<figure><svg") >= 5);
  CHECK(occurrences_in(dom, "LaTeX to copy") == 7);
  CHECK(occurrences_in(dom, "(10 - 4*sqrt(2))/17") == 1);
  CHECK(occurrences_in(dom, "<td>&lt;script&gt;_%&amp;#\\\"é&lt;/script&gt;</td>") > 0);
  for (const char* foreign : {"<script", "<img", "<link", "href=\"http", "url("})
    CHECK(occurrences_in(dom, foreign) == 0);
}

TEST_CASE("a report leaves out what is too large, with a note") {
  const AwkwardFiles files;
  files.folder.write("MODEL", files.output_of("example random --states 40 --successors 2"));
  const std::string page = files.output_of("report MODEL --time-limit 0.5");
  CHECK(occurrences_in(page, "<section") == 7);
  CHECK(occurrences_in(page, "left out") >= 5);
  CHECK(page.ends_with("</html>\n"));
}

}  // namespace pomgeo
