// SPDX-License-Identifier: GPL-3.0-or-later
#include <doctest/doctest.h>

#include <filesystem>

#include "support/files.hpp"

namespace pomgeo {
namespace {

/// Runs a shell script in the folder, with $P for pomgeo and $M for a small model.
test::Run shell_in(const test::Scratch& folder, const std::string& script) {
  return test::run_program({"sh", "-c", "cd \"$1\"; P=$2; M=$3; " + script, "sh", folder.path(""),
                            test::pomgeo_path(), test::data_path("example4.json")});
}

}  // namespace

TEST_CASE("--output follows links, keeps permissions and leaves nothing else behind") {
  const test::Scratch folder;
  const test::Run run = shell_in(folder, R"(
    echo old > real; chmod 640 real; ln -s real link; ln -s later dangling; umask 022
    "$P" info "$M" -o link && "$P" info "$M" -o dangling && "$P" info "$M" | cmp - real &&
    cmp real later && test -L link && ls -A && ls -l later real | cut -c1-10)");
  CHECK(run.out == "dangling\nlater\nlink\nreal\n-rw-r--r--\n-rw-r-----\n");
}

TEST_CASE("--output writes pipes and descriptors in place") {
  const test::Scratch folder;
  const test::Run run = shell_in(folder, R"(
    "$P" info "$M" > whole; mkfifo pipe; cat pipe > piped & "$P" info "$M" -o pipe; wait
    cp whole log; "$P" info "$M" -o /dev/stdout >> log
    test -p pipe && cmp piped whole && cat whole whole | cmp - log)");
  CHECK(run.status == 0);
}

TEST_CASE("a write that fails is an error, and the old file stays") {
  const test::Scratch folder;
  folder.write("kept", "old");
  const test::Run cut = shell_in(folder, R"(
    ulimit -f 4; "$P" vertices kirchhoff --states 6 -o kept; echo $?; ls -A)");
  CHECK(cut.out == "2\nkept\n");
  CHECK(folder.read("kept") == "old");
  CHECK(shell_in(folder, R"("$P" info "$M" -o no/such)").err.find("no/such") != std::string::npos);
  CHECK(shell_in(folder, R"("$P" info "$M" -o .)").status == 2);
  if (std::filesystem::exists("/dev/full"))
    CHECK(shell_in(folder, R"("$P" info "$M" > /dev/full)").status == 2);
}

TEST_CASE("a closed pipe ends quietly") {
  const test::Run run = shell_in(test::Scratch(), R"(
    { "$P" vertices kirchhoff --states 9; echo $? > status; } | head -c 1 > /dev/null; cat status)");
  CHECK(run.out == "0\n");
  CHECK(run.err.empty());
}

TEST_CASE("common options out of range are refused by name") {
  for (const auto& [option, value] :
       {std::pair("--digits", "0"), std::pair("--digits", "100001"), std::pair("--threads", "9999"),
        std::pair("--discount", "3/2"), std::pair("--discount", "half")}) {
    const test::Run run = test::run_pomgeo({"info", test::data_path("maze.json"), option, value});
    CHECK(run.status == 2);
    CHECK(run.err.find(option) != std::string::npos);
  }
}

}  // namespace pomgeo
