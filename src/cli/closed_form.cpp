// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/read/number.hpp>
#include <pomgeo/study/chain_table.hpp>
#include <pomgeo/write/describe.hpp>

#include <memory>

#include "cli/chain_options.hpp"
#include "cli/claim_options.hpp"
#include "cli/commands.hpp"

namespace pomgeo::cli {

void add_closed_form(Command& root) {
  struct Options {
    ChainOptions chain;
    double time_limit = 2;
    bool table = false;
    CommonOptions common;
  };
  const auto options = std::make_shared<Options>();
  Command command = root.subcommand(
      "closed-form", "The exact optimum of a reset chain, by Propositions 18, 20 and 23",
      "pomgeo closed-form --actions 3 --t 1/2,2/3,3/4");
  options->chain.declare(command);
  command.flag("--table", options->table, "A row for each K up to --actions, as in Table 1")
      .option("--time-limit", options->time_limit,
              "Seconds for the general solver to confirm it; 0 leaves that out");
  options->common.declare(command);
  command.run([options] {
    if (options->table) {
      options->common.write(reset_chain_table(options->chain.observations, options->chain.actions,
                                              parse_numbers(options->chain.t), interruptible()));
      return Exit::done;
    }
    const Pomdp model = options->chain.model();
    const ClosedForm form = closed_form(model, interruptible());
    Record record = describe(model, form);
    Exit status = Exit::done;
    if (options->time_limit > 0) {
      const Finding finding =
          judge_closed_form(model, form, claim_options(options->common, options->time_limit));
      record.add("comparison", describe(finding));
      if (finding.verdict == Verdict::fails) status = Exit::fails;
    }
    options->common.write(record);
    return status;
  });
}

}  // namespace pomgeo::cli
