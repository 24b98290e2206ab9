// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/checker/checker.hpp>
#include <pomgeo/write/describe.hpp>

#include <memory>

#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {

void add_check(Command& root) {
  struct Options {
    ModelOptions model;
    CommonOptions common;
    std::string certificate;
  };
  const auto options = std::make_shared<Options>();
  Command command =
      root.subcommand("check", "Check a certificate from solve, in rational arithmetic",
                      "pomgeo check data/maze.json maze.certificate.json");
  options->model.declare(command);
  command.input("CERTIFICATE", options->certificate, "A file from solve --certificate");
  options->common.declare(command);
  command.run([options] {
    const ModelFile file = options->model.read();
    const Pomdp& model = file.for_policies();
    try {
      const Certificate certificate = read_certificate(options->certificate, model);
      check_certificate(model, certificate);
      options->common.write(describe_proved(model, certificate));
      return Exit::done;
    } catch (const Rejected& rejection) {
      options->common.write(describe_rejected(rejection));
      return Exit::fails;
    }
  });
}

}  // namespace pomgeo::cli
