// SPDX-License-Identifier: GPL-3.0-or-later
// CTest runs each test case on its own, and reads the status 77 as a skip.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "support/files.hpp"

namespace {

int assertions = 0;

struct AssertionCounter : doctest::ConsoleReporter {
  using ConsoleReporter::ConsoleReporter;

  void test_run_end(const doctest::TestRunStats& stats) override {
    assertions = stats.numAsserts;
    ConsoleReporter::test_run_end(stats);
  }
};

}  // namespace

int main(int argc, char** argv) {
  doctest::registerReporter<AssertionCounter>("counting", 0, true);
  doctest::Context context(argc, argv);
  context.addFilter("reporters", "counting");
  if (const int status = context.run(); status != 0 || context.shouldExit()) return status;
  if (pomgeo::test::has_skipped()) return 77;
  // A test that asserts nothing, or a name that matches no test, must not pass.
  return assertions == 0 ? 1 : 0;
}
