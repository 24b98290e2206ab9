// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pomgeo::test {

/// Marks the test as skipped. That fails it if POMGEO_EXPECTED_SKIPS is set and lacks this word.
void skip(const std::string& missing);
bool has_skipped();

/// A file of data/.
std::string data_path(const std::string& name);

/// A file of tests/inputs/, such as "faults/near-tie.json".
std::string input_path(const std::string& name);

/// A file under POMGEO_SHARED_DIR, such as "corpus/tiger.pomdp". If it is absent, this says that
/// the test is skipped and returns nothing.
std::optional<std::string> shared_path(const std::string& name);

/// Whether a program is on the PATH. If not, this says that the test is skipped.
bool has_program(const std::string& name);

/// A fresh folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

struct Run {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a program with `input` as its standard input.
Run run_program(const std::vector<std::string>& command, const std::string& input = "");

/// The path of the built pomgeo.
std::string pomgeo_path();
Run run_pomgeo(std::vector<std::string> arguments, const std::string& input = "");

}  // namespace pomgeo::test
