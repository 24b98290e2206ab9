// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/model/families.hpp>
#include <pomgeo/write/export.hpp>

#include <doctest/doctest.h>

#include <sstream>

#include "support/files.hpp"

namespace pomgeo {
namespace {

/// The reset chain with K = 3, under names that would end a comment or a string.
std::string algebra_export(const std::string& system) {
  PomdpData data = reset_chain(1, 3).data();
  data.actions = {"_%&#\\<\"é", "*/ *- '''\rexit(7)\fexit(7)\u2028exit(7)", "ends with \\"};
  data.description = "coding: unicode_escape\nquit; exit(7) \\";
  std::ostringstream model;
  write_json_model(model, Pomdp(data));
  const test::Run run = test::run_pomgeo({"export", "-", "--to", system}, model.str());
  REQUIRE(run.status == 0);
  return run.out;
}

bool system_has_sympy() {
  const bool found = test::run_program({"/usr/bin/python3", "-c", "import sympy"}).status == 0;
  if (!found) test::skip("sympy");
  return found;
}

/// Runs the export as a file, for which Python looks for an encoding, and then `question`.
test::Run asked_of_sympy(const std::string& model, const std::string& question) {
  const std::string script = test::run_pomgeo({"export", model, "--to", "sympy"}).out + question;
  return test::run_program({"/usr/bin/python3", test::Scratch().write("script.py", script)});
}

}  // namespace

TEST_CASE("Singular finds the reset chain's optimum from the export") {
  if (!test::has_program("Singular")) return;
  const std::string questions =
      "critical_values(); setring frequencies; dim(std(sat(linear + equations, r_0*r_1*r_2)[1]));";
  const test::Run run = test::run_program(
      {"Singular", "-q"}, "LIB \"elim.lib\";\n" + algebra_export("singular") + questions + "quit;");
  CHECK(run.out == "_[1]=171*v^4-409*v^3+323*v^2-86*v+2\n2\n");
}

TEST_CASE("Macaulay2 finds the reset chain's optimum from the export") {
  if (!test::has_program("M2")) return;
  const test::Scratch folder;
  const std::string script = algebra_export("macaulay2") + "print toString criticalValues()\n";
  const test::Run run = test::run_program({"M2", "--script", folder.write("chain.m2", script)});
  CHECK(run.out == "ideal(171*v^4-409*v^3+323*v^2-86*v+2)\n");
}

TEST_CASE("SymPy finds the reset chain's optimum from the export") {
  if (!system_has_sympy()) return;
  const std::string script = algebra_export("sympy") + "print(171*critical_values())\n";
  const test::Run run = test::run_program({"/usr/bin/python3", "-"}, script);
  CHECK(run.out == "171*v**4 - 409*v**3 + 323*v**2 - 86*v + 2\n");
}

TEST_CASE("a description does not choose the encoding of a SymPy script") {
  if (!system_has_sympy()) return;
  for (const std::string name : {"coding-line", "coding-escape"})
    CHECK(asked_of_sympy(test::input_path("faults/" + name + ".json"), "print(objective)").out ==
          "q_0_0\n");
}

TEST_CASE("a SymPy script reads and prints integers of any length") {
  if (!system_has_sympy()) return;
  const std::string fraction = "1" + std::string(5000, '0') + "/" + std::string(4500, '7');
  const test::Scratch folder;
  const std::string model =
      folder.write("m.json", R"({"transition": [[[1]]], "reward": [[")" + fraction + "\"]]}");
  CHECK(asked_of_sympy(model, "print(numer/denom, objective/q_0_0)").out ==
        fraction + ' ' + fraction + '\n');
}

}  // namespace pomgeo
