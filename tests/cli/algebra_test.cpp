// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/model/families.hpp>
#include <pomgeo/write/model_file.hpp>

#include <doctest/doctest.h>

#include <sstream>

#include "support/files.hpp"

namespace pomgeo {
namespace {

/// The reset chain with K = 3, under names that would end a comment or a string.
std::string algebra_export(const std::string& system) {
  PomdpData data = reset_chain(1, 3).data();
  data.actions = {"_%&#\\<\"é", "*/ *- '''", "ends with \\"};
  data.description = "one line\nquit; exit(7)";
  std::ostringstream model;
  write_json_model(model, Pomdp(data));
  const test::Run run = test::run_pomgeo({"export", "-", "--to", system}, model.str());
  REQUIRE(run.status == 0);
  return run.out;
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
  if (test::run_program({"sh", "-c", "/usr/bin/python3 -c 'import sympy'"}).status != 0) {
    test::skip("sympy");
    return;
  }
  const std::string script = algebra_export("sympy") + "print(171*critical_values())\n";
  const test::Run run = test::run_program({"/usr/bin/python3", "-"}, script);
  CHECK(run.out == "171*v**4 - 409*v**3 + 323*v**2 - 86*v + 2\n");
}

}  // namespace pomgeo
