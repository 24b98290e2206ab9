// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The options that several commands share.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/write/result.hpp>

#include "cli/command.hpp"

namespace pomgeo::cli {

/// A number on the command line: 3, 0.1, 1e-6 or 1/3, read exactly.
/// @throws InputError naming the option.
[[nodiscard]] Rational number_option(const std::string& option, const std::string& text);
[[nodiscard]] Criterion criterion_option(const std::string& discount);

/// @throws InputError naming the option, unless least <= value <= most.
void require_between(const std::string& option, std::size_t value, std::size_t least,
                     std::size_t most);

/// Notes the first few on standard error, and keeps all for a JSON result.
void report_repairs(const std::vector<std::string>& repairs);

/// MODEL, --strict, --first-observation, --average and --discount.
struct ModelOptions {
  std::string path;
  bool strict = false;
  std::string first_observation = "none";
  bool average = false;
  std::optional<std::string> discount;

  /// Where MODEL may be left out, `path` stays empty.
  void declare(Command& command, bool required = true);
  /// Reads the model, and reports its repairs on standard error.
  [[nodiscard]] ModelFile read() const;
};

/// --support.
struct FaceOption {
  std::optional<std::string> path;

  void declare(Command& command);
  [[nodiscard]] std::optional<Support> read(const Pomdp& model) const;
};

/// --format, --output, --digits, --standalone, --threads and --seed, which every command takes.
struct CommonOptions {
  std::string format;
  std::optional<std::string> output;
  std::size_t digits = 20;
  bool standalone = false;
  /// 0 uses every core.
  std::size_t threads = 0;
  std::size_t seed = 0;

  /// The first format is the default.
  void declare(Command& command,
               const std::vector<std::string>& formats = {"text", "json", "latex"});
  [[nodiscard]] WriteOptions write_options() const;
  /// Hands `writer` standard output, or a stream that replaces --output once it is complete.
  void write(const std::function<void(std::ostream&)>& writer) const;
  /// Writes it `with_repairs`.
  void write(Record result) const;
  /// For JSON, adds `repairs`: all that have been reported.
  [[nodiscard]] Record with_repairs(Record result) const;

 private:
  /// Checks the options, and caps the threads.
  void apply() const;
};

/// Expires after `seconds`, or at the first Ctrl-C. Another, a second later, ends the process.
[[nodiscard]] Deadline interruptible(double seconds = Deadline::never);

}  // namespace pomgeo::cli
