// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Work without the GIL, in threads that may outlive the interpreter.
#include <pomgeo/base/deadline.hpp>

#include <pybind11/pybind11.h>

#include <functional>

namespace pomgeo::python {

/// Releases the GIL while it lives. Unlike pybind11's, it is safe in a daemon thread at exit.
class WithoutGil {
 public:
  /// `abandoned` is raised if the GIL can never be taken again.
  explicit WithoutGil(std::atomic<bool>* abandoned = nullptr);
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  std::atomic<bool>* abandoned_;
  PyThreadState* state_;
};

/// Calls a function written in Python, during which the interpreter may exit.
[[nodiscard]] pybind11::object call_python(const pybind11::handle& function,
                                           const pybind11::handle& argument);

/// Runs `work` without the GIL. A signal such as Ctrl-C expires its deadline, and is raised once it
/// has stopped. The interpreter's exit expires it too.
void run_interruptibly(double seconds, const std::function<void(const Deadline&)>& work);

/// Has the interpreter's exit give such work a moment to stop, before static data is destroyed.
void stop_work_at_exit();

}  // namespace pomgeo::python
