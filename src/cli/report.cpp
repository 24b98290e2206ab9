// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/study/report.hpp>

#include "cli/commands.hpp"
#include "cli/common.hpp"

namespace pomgeo::cli {

void add_report(Command& root) {
  struct Options {
    ModelOptions model;
    CommonOptions common;
    std::optional<std::string> title;
    double time_limit = 60;
  };
  const auto options = std::make_shared<Options>();
  Command command = root.subcommand("report", "One self-contained HTML page about a model",
                                    "pomgeo report data/example4.json --output report.html");
  options->model.declare(command);
  command.option("--title", options->title, "The page's heading (default: the file's name)")
      .option("--time-limit", options->time_limit, "Seconds in all; slow parts are left out");
  options->common.declare(command, {"html"});
  command.run([options] {
    const CommonOptions& common = options->common;
    const std::filesystem::path path = options->model.path;
    const ModelFile file = options->model.read();
    const HtmlPage page =
        report(file, {options->title.value_or(path == "-" ? "POMDP" : path.filename()),
                      interruptible(options->time_limit), common.threads, common.seed});
    common.write([&](std::ostream& out) { write_html(out, page, common.digits); });
    return Exit::done;
  });
}

}  // namespace pomgeo::cli
