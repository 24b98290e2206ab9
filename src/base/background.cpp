// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/child_process.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <csignal>
#include <fstream>

namespace pomgeo {
namespace {

// Zero where the system does not tell.
std::size_t resident_bytes(pid_t process) {
  std::size_t size = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> size >> resident;
  return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

// A zero byte ends the answer. The end of the pipe cannot, since other children may hold it open.
[[noreturn]] void answer(const std::function<std::string()>& work, int pipe) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  // Whatever a failing library prints must not reach the parent's output.
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  try {
    const std::string text = work() + '\0';
    for (std::size_t sent = 0; sent < text.size();) {
      const ssize_t count = write(pipe, text.data() + sent, text.size() - sent);
      if (count < 0) _exit(1);
      sent += static_cast<std::size_t>(count);
    }
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

std::optional<std::string> listen_to(pid_t child, int pipe, const Deadline& deadline,
                                     std::size_t most_bytes) {
  constexpr int milliseconds = 20;
  const std::size_t allowed = resident_bytes(getpid()) + most_bytes;
  std::string text;
  std::array<char, 1U << 16U> buffer{};
  while (!deadline.expired()) {
    pollfd waiting{pipe, POLLIN, 0};
    if (poll(&waiting, 1, milliseconds) <= 0) {
      if (resident_bytes(child) > allowed) break;
      continue;
    }
    const ssize_t count = read(pipe, buffer.data(), buffer.size());
    if (count <= 0) break;
    text.append(buffer.data(), static_cast<std::size_t>(count));
    if (text.back() == '\0') return text.substr(0, text.size() - 1);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> run_in_child(const std::function<std::string()>& work,
                                        const Deadline& deadline, std::size_t most_bytes) {
  std::array<int, 2> ends{};
  if (deadline.expired() || pipe(ends.data()) != 0) return std::nullopt;
  const pid_t child = fork();
  if (child == 0) answer(work, ends[1]);
  close(ends[1]);
  std::optional<std::string> text;
  if (child > 0) {
    text = listen_to(child, ends[0], deadline, most_bytes);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  close(ends[0]);
  return text;
}

}  // namespace pomgeo
