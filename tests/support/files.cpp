// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/files.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace pomgeo::test {
namespace {

bool skipped = false;

std::string shell_word(const std::string& word) {
  std::string result = "'";
  for (const char c : word) result += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return result + "'";
}

}  // namespace

void skip(const std::string& missing) {
  skipped = true;
  MESSAGE("skipped for want of " << missing);
  if (const char* expected = std::getenv("POMGEO_EXPECTED_SKIPS"))
    CHECK_MESSAGE(
        (" " + std::string(expected) + " ").find(" " + missing + " ") != std::string::npos,
        "POMGEO_EXPECTED_SKIPS does not list it");
}

bool has_skipped() { return skipped; }

std::string data_path(const std::string& name) { return POMGEO_DATA_DIR "/" + name; }

std::string input_path(const std::string& name) { return POMGEO_INPUTS_DIR "/" + name; }

std::optional<std::string> shared_path(const std::string& name) {
  std::string path = POMGEO_SHARED_DIR "/" + name;
  if (std::filesystem::exists(path)) return path;
  skip("POMGEO_SHARED_DIR");
  return std::nullopt;
}

bool has_program(const std::string& name) {
  if (run_program({"sh", "-c", "command -v \"$0\"", name}).status == 0) return true;
  skip(name);
  return false;
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "pomgeo-XXXXXX";
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string Scratch::read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(path(name), std::ios::binary).rdbuf();
  return content.str();
}

Run run_program(const std::vector<std::string>& command, const std::string& input) {
  const Scratch scratch;
  std::string line;
  for (const std::string& word : command) line += shell_word(word) + " ";
  line += "<" + shell_word(scratch.write("in", input)) + " >" + shell_word(scratch.path("out")) +
          " 2>" + shell_word(scratch.path("err"));
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, scratch.read("out"), scratch.read("err")};
}

std::string pomgeo_path() { return POMGEO_PROGRAM; }

Run run_pomgeo(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), pomgeo_path());
  return run_program(arguments, input);
}

}  // namespace pomgeo::test
