// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/background.hpp>
#include <pomgeo/base/error.hpp>

#include <doctest/doctest.h>

#include <future>
#include <thread>
#include <vector>

namespace pomgeo {
namespace {

constexpr std::size_t megabyte = 1U << 20U;

void wait_until_expired(const Deadline& stop) {
  while (!stop.expired()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace

TEST_CASE("background work gives its result, or its failure under its own name") {
  CHECK(compute_in_background([](const Deadline&) { return 7; }, {}, megabyte * 100) == 7);
  const auto fail_with = [](const auto& error) {
    run_in_background([error](const Deadline&) { throw error; }, {}, megabyte * 100);
  };
  CHECK_THROWS_WITH_AS(fail_with(std::domain_error("zero")), "the computation failed (zero)",
                       Stopped);
  CHECK_THROWS_WITH_AS(fail_with(std::bad_alloc()), "the memory ran out", Stopped);
  const auto grow = [](const Deadline& stop) {
    const std::vector<char> bytes(30 * megabyte, 1);
    wait_until_expired(stop);
    return bytes.back();
  };
  CHECK_THROWS_WITH_AS((void)compute_in_background(grow, {}, 10 * megabyte),
                       "it needs over 10 MB of memory", Stopped);
}

TEST_CASE("work that is deaf to the deadline is left behind, and ends when it next looks") {
  const auto released = std::make_shared<std::promise<void>>();
  const auto ended = std::make_shared<std::promise<bool>>();
  std::future<bool> saw_the_stop = ended->get_future();
  const auto work = [gate = released->get_future().share(), ended](const Deadline& stop) {
    gate.wait();
    ended->set_value(stop.expired());
  };
  CHECK_THROWS_WITH_AS(run_in_background(work, Deadline(0.5), 100 * megabyte),
                       "the time limit was reached", Stopped);
  released->set_value();
  CHECK(saw_the_stop.get());
}

}  // namespace pomgeo
