// SPDX-License-Identifier: GPL-3.0-or-later
#include "threads.hpp"

#include <pomgeo/base/error.hpp>

#include <unistd.h>

#include <future>
#include <thread>

namespace pomgeo::python {
namespace {

std::atomic<std::size_t> threads_at_work = 0;

/// An exiting interpreter ends a thread that asks for the GIL by unwinding its stack, which would
/// abort in a destructor, or free Python objects without the GIL. Such a thread sleeps here
/// instead, as it does by itself from Python 3.14 on. `call` is C, and throws nothing else.
auto or_sleep_for_ever(const auto& call, std::atomic<bool>* abandoned = nullptr) {
  try {
    return call();
  } catch (...) {
    if (abandoned != nullptr) *abandoned = true;
    for (;;) pause();
  }
}

}  // namespace

WithoutGil::WithoutGil(std::atomic<bool>* abandoned) : abandoned_(abandoned) {
  ++threads_at_work;
  state_ = PyEval_SaveThread();
}

WithoutGil::~WithoutGil() {
  --threads_at_work;
  or_sleep_for_ever([this] { PyEval_RestoreThread(state_); }, abandoned_);
}

pybind11::object call_python(const pybind11::handle& function, const pybind11::handle& argument) {
  PyObject* result =
      or_sleep_for_ever([&] { return PyObject_CallOneArg(function.ptr(), argument.ptr()); });
  if (result == nullptr) throw pybind11::error_already_set();
  return pybind11::reinterpret_steal<pybind11::object>(result);
}

void run_interruptibly(double seconds, const std::function<void(const Deadline&)>& work) {
  if (!(seconds >= 0)) throw InputError("time_limit must be 0 or more");
  // Only a Python thread can see a signal, so this one watches while another works.
  std::atomic<bool> interrupted = false;
  std::packaged_task<void(const Deadline&)> task(work);
  std::future<void> job = task.get_future();
  std::thread worker([&task, deadline = Deadline(seconds, &interrupted)] {
    ++threads_at_work;
    task(deadline);
    --threads_at_work;
  });
  const auto finishes_soon = [&] {
    const WithoutGil released(&interrupted);
    return job.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!finishes_soon())
    if (!interrupted && PyErr_CheckSignals() != 0) interrupted = true;
  worker.join();
  if (interrupted) throw pybind11::error_already_set();
  job.get();
}

void stop_work_at_exit() {
  Py_AtExit([] {
    for (const Deadline patience(2); threads_at_work > 0 && !patience.expired();)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
  });
}

}  // namespace pomgeo::python
