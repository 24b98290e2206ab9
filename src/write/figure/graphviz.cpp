// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>

#include "write/figure/parts.hpp"

extern char** environ;

namespace pomgeo::figure {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::unique_ptr<std::FILE, FileCloser> nameless_file(const std::string& content) {
  std::unique_ptr<std::FILE, FileCloser> file(std::tmpfile());
  if (!file || std::fputs(content.c_str(), file.get()) < 0 ||
      std::fseek(file.get(), 0, SEEK_SET) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  return file;
}

pid_t start_dot(std::FILE* input, std::FILE* output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  std::string program = "dot";
  std::string format = "-Tplain";
  const std::array<char*, 3> arguments{program.data(), format.data(), nullptr};
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw InputError(
        spelt("the layout needs Graphviz's program dot; install it, or use --format dot"));
  return child;
}

}  // namespace

std::string graphviz_layout(const std::string& graph, const Deadline& deadline) {
  const auto input = nameless_file(graph);
  const auto output = nameless_file("");
  const pid_t child = start_dot(input.get(), output.get());
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (deadline.expired()) kill(child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  deadline.check();
  if (status != 0 || std::fseek(output.get(), 0, SEEK_SET) != 0)
    throw InputError("Graphviz's program dot could not lay out the graph");
  std::string layout;
  for (int c = 0; (c = std::fgetc(output.get())) != EOF;) layout += static_cast<char>(c);
  return layout;
}

}  // namespace pomgeo::figure
