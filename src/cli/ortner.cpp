// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/ortner.hpp>
#include <pomgeo/write/describe.hpp>

#include <memory>

#include "cli/claim_options.hpp"
#include "cli/commands.hpp"

namespace pomgeo::cli {

void add_ortner(Command& root) {
  struct Options {
    OrtnerOptions ortner;
    std::optional<std::string> laws;
    bool strict = false;
    CommonOptions common;
  };
  const auto options = std::make_shared<Options>();
  Command command = root.subcommand(
      "ortner", "Ortner's formula: in symbols, or applied to stationary laws with no model",
      "pomgeo ortner --policies 000,010,101,110 --target 111");
  options->ortner.declare(command);
  command.input("--laws", options->laws, "A file of the policies' stationary laws")
      .flag("--strict", options->strict, "Take every number as written, and repair no law");
  options->common.declare(command);
  command.run([options] {
    const OrtnerRequest request = options->ortner.request();
    if (options->laws.has_value() == options->ortner.policies.has_value())
      throw InputError("give either --policies, for the formula, or --laws, to apply it");
    if (!options->laws) {
      options->common.write(describe(expand_ortner(request.policies, request.target)));
      return Exit::done;
    }
    const LawFile file = read_laws(*options->laws, options->strict);
    report_repairs(file.repairs);
    const Finding finding = apply_ortner(file, request);
    options->common.write(describe(finding));
    return exit_for(finding.verdict);
  });
}

}  // namespace pomgeo::cli
