// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/command.hpp"

#include <pomgeo/base/error.hpp>
#include <pomgeo/base/version.hpp>

#include <CLI/CLI.hpp>
#include <charconv>
#include <type_traits>
#include <utility>

namespace pomgeo::cli {
namespace {

// CLI11 would read -1 as a huge count and 010 as octal.
template <class T>
T parse_option(const std::string& name, const std::string& text) {
  if constexpr (std::is_same_v<T, std::string>) {
    return text;
  } else {
    T value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error == std::errc() && stop == end && value >= T{}) return value;
    const std::string kind = std::is_integral_v<T> ? "a whole number" : "a number";
    throw CLI::ValidationError(name, "\"" + text + "\" is not " + kind + " of 0 or more");
  }
}

template <class T>
CLI::Option* add_stored(CLI::App& app, const std::string& name, std::function<void(T)> store,
                        const std::string& help) {
  const auto parse = [name, store = std::move(store)](const std::string& text) {
    store(parse_option<T>(name, text));
  };
  return app.add_option_function<std::string>(name, parse, help)
      ->type_name(std::is_integral_v<T>         ? "N"
                  : std::is_floating_point_v<T> ? "NUMBER"
                                                : "TEXT");
}

template <class T>
CLI::Option* add_target(CLI::App& app, const std::string& name, T& target,
                        const std::string& help) {
  std::ostringstream initial;
  if (target != T{}) initial << target;
  return add_stored<T>(
             app, name, [&target](T value) { target = std::move(value); }, help)
      ->default_str(initial.str());
}

template <class T>
CLI::Option* add_target(CLI::App& app, const std::string& name, std::optional<T>& target,
                        const std::string& help) {
  return add_stored<T>(app, name, [&target](T value) { target = std::move(value); }, help);
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary,
                            const std::string& example) {
  CLI::App* added = app_->add_subcommand(name, summary);
  added->footer("Example:\n  " + example);
  return {*added, *chosen_};
}

template <class T>
Command& Command::option(const std::string& name, T& target, const std::string& help) {
  add_target(*app_, name, target, help);
  return *this;
}

template <class T>
Command& Command::required(const std::string& name, T& target, const std::string& help) {
  add_target(*app_, name, target, help)->required();
  return *this;
}

using Text = const std::string&;
template Command& Command::option(Text, std::string&, Text);
template Command& Command::option(Text, std::size_t&, Text);
template Command& Command::option(Text, double&, Text);
template Command& Command::option(Text, std::optional<std::string>&, Text);
template Command& Command::option(Text, std::optional<std::size_t>&, Text);
template Command& Command::option(Text, std::optional<double>&, Text);
template Command& Command::required(Text, std::string&, Text);
template Command& Command::required(Text, std::size_t&, Text);

Command& Command::choice(const std::string& name, std::string& target,
                         const std::vector<std::string>& choices, const std::string& help) {
  add_target(*app_, name, target, help)->check(CLI::IsMember(choices))->required(target.empty());
  return *this;
}

Command& Command::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
  return *this;
}

Command& Command::prepare(std::function<void()> step) {
  app_->parse_complete_callback(std::move(step));
  return *this;
}

void Command::run(std::function<Exit()> action) {
  app_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
}

Exit dispatch(int argc, char** argv, const std::function<void(Command&)>& declare) {
  CLI::App app("Exact geometry of finite POMDPs", "pomgeo");
  app.set_version_flag("--version", "pomgeo " + std::string(version()));
  app.require_subcommand(0, 1);
  std::function<Exit()> chosen = [&app] {
    std::cerr << app.help();
    return Exit::bad_input;
  };
  Command root(app, chosen);
  declare(root);
  const std::string first = argc > 1 ? argv[1] : "-";
  const auto named = [&](const CLI::App* command) { return command->check_name(first); };
  if (!first.starts_with('-') && std::as_const(app).get_subcommands(named).empty())
    throw InputError("there is no command \"" + first + "\"; --help lists them");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  return chosen();
}

}  // namespace pomgeo::cli
