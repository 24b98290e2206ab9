// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>

#include <iostream>

#include "cli/command.hpp"
#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using pomgeo::cli::Exit;
  const auto report = [](const std::exception& error, Exit status) {
    std::cerr << "pomgeo: " << error.what() << '\n';
    return static_cast<int>(status);
  };
  try {
    return static_cast<int>(pomgeo::cli::dispatch(argc, argv, pomgeo::cli::add_commands));
  } catch (const pomgeo::Stopped& error) {
    return report(error, Exit::undecided);
  } catch (const std::exception& error) {
    return report(error, Exit::bad_input);
  }
}
