// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/common.hpp"

#include <pomgeo/base/error.hpp>
#include <pomgeo/base/limits.hpp>
#include <pomgeo/read/number.hpp>
#include <pomgeo/read/policy_file.hpp>
#include <pomgeo/write/escape.hpp>

#include <oneapi/tbb/global_control.h>

#include <iostream>

#include "cli/output_file.hpp"
#include "cli/signals.hpp"

namespace pomgeo::cli {

namespace {

/// Of every file that this process has read.
Names& reported_repairs() {
  static Names repairs;
  return repairs;
}

}  // namespace

void report_repairs(const std::vector<std::string>& repairs) {
  constexpr std::size_t shown = 5;
  for (std::size_t i = 0; i < std::min(shown, repairs.size()); ++i)
    std::cerr << "pomgeo: note: " << terminal_text(repairs[i]) << '\n';
  if (repairs.size() > shown)
    std::cerr << "pomgeo: note: " << repairs.size() - shown
              << " more repairs; `pomgeo info` lists a model's, and a JSON result all\n";
  reported_repairs().insert(reported_repairs().end(), repairs.begin(), repairs.end());
}

Rational number_option(const std::string& option, const std::string& text) {
  try {
    return parse_number(text);
  } catch (const InputError& error) {
    throw InputError(option + ": " + error.what());
  }
}

Criterion criterion_option(const std::string& discount) {
  const Rational number = number_option("--discount", discount);
  if (number < 0 || number > 1)
    throw InputError("--discount: " + discount + " is not between 0 and 1");
  return Criterion::from_discount(number);
}

void require_between(const std::string& option, std::size_t value, std::size_t least,
                     std::size_t most) {
  if (value < least || value > most)
    throw InputError(option + ": " + std::to_string(value) + " is not between " +
                     std::to_string(least) + " and " + std::to_string(most));
}

void ModelOptions::declare(Command& command, bool required) {
  command.input("MODEL", path, "A JSON or .pomdp file, or - for standard input", required);
  command.flag("--average", average, "Use the average reward, whatever the file's discount")
      .option("--discount", discount, "Use this discount, such as 0.9 or 9/10; 1 is the average")
      .flag("--strict", strict, "Take every number as written, and repair no row")
      .choice("--first-observation", first_observation, {"none", "sensor"},
              "What the first action of a .pomdp file sees");
}

ModelFile ModelOptions::read() const {
  if (average && discount) throw InputError("--average and --discount exclude each other");
  ReadOptions options;
  options.strict = strict;
  options.first_observation_from_sensor = first_observation == "sensor";
  if (average) options.criterion.emplace();
  if (discount) options.criterion = criterion_option(*discount);
  ModelFile file = read_model(path, options);
  report_repairs(file.repairs());
  return file;
}

void FaceOption::declare(Command& command) {
  command.input("--support", path, "A file of the actions allowed on each observation");
}

std::optional<Support> FaceOption::read(const Pomdp& model) const {
  if (!path) return std::nullopt;
  return read_support(*path, model);
}

void CommonOptions::declare(Command& command, const std::vector<std::string>& formats) {
  format = formats.front();
  command.choice("--format", format, formats, "The form of the result")
      .output("-o,--output", output, "Write to this file, which only a complete result replaces")
      .option("--digits", digits, "Significant digits of decimals, up to 100000")
      .flag("--standalone", standalone, "For LaTeX, a whole document instead of a fragment")
      .option("--threads", threads, "The most threads to use (default: all cores)")
      .option("--seed", seed, "The seed of every random choice (default: 0)")
      .prepare([this, command] {
        if (!output) command.uses({"the result", "-", FileUse::Access::written});
        apply();
      });
}

void CommonOptions::apply() const {
  require_between("--digits", digits, 1, limits::digits);
  require_between("--threads", threads, 0, limits::threads);
  if (threads > 0)
    static const tbb::global_control cap(tbb::global_control::max_allowed_parallelism, threads);
}

WriteOptions CommonOptions::write_options() const {
  const ResultFormat kind = format == "json"    ? ResultFormat::json
                            : format == "latex" ? ResultFormat::latex
                                                : ResultFormat::text;
  return {kind, digits, standalone};
}

void CommonOptions::write(const std::function<void(std::ostream&)>& writer) const {
  write_output(output.value_or("-"), writer);
}

Record CommonOptions::with_repairs(Record result) const {
  if (format == "json" && result.find("repairs") == nullptr)
    result.add("repairs", reported_repairs());
  return result;
}

void CommonOptions::write(Record result) const {
  result = with_repairs(std::move(result));
  write([&](std::ostream& out) { write_result(out, result, write_options()); });
}

Deadline interruptible(double seconds) { return Deadline(seconds, &catch_first_interrupt()); }

}  // namespace pomgeo::cli
