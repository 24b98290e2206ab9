// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/base/version.hpp>
#include <pomgeo/exact/memory.hpp>

#include <cstdio>
#include <cstdlib>

#include "convert.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace pomgeo::python;
  pomgeo::on_arithmetic_out_of_memory([] {
    std::fputs("pomgeo: out of memory\n", stderr);
    std::_Exit(3);
  });
  stop_work_at_exit();
  // The signatures are in _core.pyi.
  py::options options;
  options.disable_function_signatures();

  module.attr("__version__") = pomgeo::version();
  py::register_exception<pomgeo::InputError>(module, "InputError", PyExc_ValueError);
  py::register_exception<pomgeo::Stopped>(module, "Stopped", PyExc_TimeoutError);
  module.attr("RepairWarning") = py::reinterpret_steal<py::object>(
      PyErr_NewException("pomgeo._core.RepairWarning", PyExc_UserWarning, nullptr));
  bind_numbers(module);
  bind_results(module);
  bind_models(module);
  bind_solving(module);
  bind_polytopes(module);
  bind_claims(module);
  bind_figures(module);
  bind_studies(module);
}
