// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/claim_options.hpp"

#include <pomgeo/base/error.hpp>

#include <ranges>

namespace pomgeo::cli {
namespace {

Names items_between(char separator, const std::string& text) {
  Names items;
  for (const auto item : std::views::split(text, separator))
    items.emplace_back(item.begin(), item.end());
  if (items.empty()) items.emplace_back();
  return items;
}

}  // namespace

Exit exit_for(Verdict verdict) {
  if (verdict == Verdict::holds) return Exit::done;
  return verdict == Verdict::fails ? Exit::fails : Exit::undecided;
}

ClaimOptions claim_options(const CommonOptions& common, double seconds) {
  ClaimOptions options;
  options.deadline = interruptible(seconds);
  options.threads = common.threads;
  options.seed = common.seed;
  return options;
}

void OrtnerOptions::declare(Command& command) {
  command
      .option("--policies", policies,
              "Ortner's policies, as in 000,010,101,110: digit i is the action in varying state i")
      .option("--target", target, "The policy whose law is wanted, as in 111")
      .option("--lambda", lambda,
              "A randomised target: each probability of action 0, as in 1/3,1/2,0, or a whole "
              "law, as in 1/2:1/4:1/4")
      .option("--varying", varying, "The varying states, by name (default: the first states)");
}

OrtnerRequest OrtnerOptions::request() const {
  if (target && lambda) throw InputError("--target and --lambda exclude each other");
  OrtnerRequest result;
  if (policies)
    for (const std::string& word : items_between(',', *policies))
      result.policies.push_back(parse_word(word));
  if (target) result.target = combination_of(parse_word(*target));
  if (lambda) {
    Matrix rows;
    for (const std::string& item : items_between(',', *lambda)) {
      rows.emplace_back();
      for (const std::string& number : items_between(':', item))
        rows.back().push_back(number_option("--lambda", number));
    }
    result.target = combination_from_lambda(rows);
  }
  if (varying) result.varying = items_between(',', *varying);
  return result;
}

}  // namespace pomgeo::cli
