// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/study/reproduce.hpp>

#include <memory>

#include "cli/claim_options.hpp"
#include "cli/commands.hpp"

namespace pomgeo::cli {

void add_reproduce(Command& root) {
  struct Options {
    std::string only;
    CommonOptions common;
  };
  const auto options = std::make_shared<Options>();
  Command command = root.subcommand("reproduce", "Every example, table and claim of both papers",
                                    "pomgeo reproduce --only \"Table 1\"");
  command.option("--only", options->only, "Keep the rows whose source holds this text");
  options->common.declare(command);
  command.run([options] {
    const Reproduction result =
        reproduce(claim_options(options->common, Deadline::never), options->only);
    const CommonOptions& common = options->common;
    common.write(common.format == "json" ? describe(result) : describe(result, common.digits));
    return exit_for(result.verdict());
  });
}

}  // namespace pomgeo::cli
