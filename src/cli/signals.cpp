// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/signals.hpp"

#include <pomgeo/base/deadline.hpp>

#include <unistd.h>

#include <csignal>

namespace pomgeo::cli {
namespace {

std::atomic<bool> interrupt_is_caught = false;
std::atomic<bool> interrupt_was_sent = false;
std::atomic<double> first_interrupt = Deadline::never;
std::atomic<const char*> unfinished_file = nullptr;

void on_stop_signal(int signal) {
  if (signal == SIGINT && interrupt_is_caught) {
    if (!interrupt_was_sent.exchange(true)) first_interrupt = Deadline::now();
    // One interrupt can arrive twice: `timeout` sends it to the process, and again to its group.
    if (Deadline::now() < first_interrupt + 1) return;
  }
  remove_unfinished_file();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// A signal that the caller chose to ignore, as nohup and a shell's & do, stays ignored.
void handle_unless_ignored(int signal) {
  struct sigaction current{};
  if (sigaction(signal, nullptr, &current) == 0 && current.sa_handler != SIG_IGN)
    std::signal(signal, on_stop_signal);
}

}  // namespace

const std::atomic<bool>& catch_first_interrupt() {
  interrupt_is_caught = true;
  handle_unless_ignored(SIGINT);
  return interrupt_was_sent;
}

void set_unfinished_file(const char* path) {
  unfinished_file = path;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) handle_unless_ignored(signal);
}

void remove_unfinished_file() {
  if (const char* path = unfinished_file.exchange(nullptr)) unlink(path);
}

}  // namespace pomgeo::cli
