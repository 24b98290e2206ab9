// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/background.hpp>
#include <pomgeo/base/error.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <future>
#include <thread>

namespace pomgeo {
namespace {

// Zero where the system does not tell.
std::size_t resident_bytes() {
  std::size_t size = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void watch(std::future<void> done, const Deadline& deadline, std::size_t most_bytes) {
  const std::size_t allowed = resident_bytes() + most_bytes;
  while (done.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    deadline.check();
    if (resident_bytes() > allowed)
      throw Stopped(fmt::format("it needs over {} MB of memory", most_bytes >> 20U));
  }
  done.get();
}

}  // namespace

void run_in_background(std::function<void(const Deadline&)> work, const Deadline& deadline,
                       std::size_t most_bytes) {
  deadline.check();
  const auto given_up = std::make_shared<std::atomic<bool>>(false);
  std::packaged_task<void()> task(
      [given_up, own = std::move(work)] { own(Deadline(Deadline::never, given_up.get())); });
  std::future<void> done = task.get_future();
  try {
    std::thread(std::move(task)).detach();
    watch(std::move(done), deadline, most_bytes);
  } catch (const Stopped&) {
    *given_up = true;
    throw;
  } catch (const std::bad_alloc&) {
    throw Stopped("the memory ran out");
  } catch (const std::exception& error) {
    throw Stopped(fmt::format("the computation failed ({})", error.what()));
  }
}

}  // namespace pomgeo
