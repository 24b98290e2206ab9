// SPDX-License-Identifier: GPL-3.0-or-later
#include "convert.hpp"

#include <pomgeo/base/limits.hpp>

#include "read/axis.hpp"

namespace pomgeo::python {

std::string json_of(const py::handle& value) {
  return call_python(py::module_::import("pomgeo._input").attr("to_json"), value)
      .cast<std::string>();
}

Input input_of(const py::handle& value, const std::string& name) {
  if (py::isinstance<Result>(value)) return {name, value.attr("json")().cast<std::string>()};
  if (py::isinstance<py::str>(value)) {
    if (value.attr("lstrip")().attr("startswith")(py::make_tuple("{", "[")).cast<bool>())
      return {name, value.cast<std::string>()};
  } else if (!py::hasattr(value, "__fspath__")) {
    return {name, json_of(value)};
  }
  return {call_python(py::module_::import("os").attr("fsencode"), value).cast<std::string>()};
}

std::optional<Input> optional_input(const py::handle& value, const std::string& name) {
  if (value.is_none()) return std::nullopt;
  return input_of(value, name);
}

Rational number_of(const py::handle& value) {
  const read::JsonDocument document(json_of(value), "a number");
  return read::Rounding(false).probability(read::checked_written(document.root()), {},
                                           [] { return ""; });
}

Criterion criterion_of(const py::handle& discount) {
  return Criterion::from_discount(number_of(discount));
}

Vector numbers_of(const py::handle& value) {
  if (py::isinstance<py::str>(value) || !py::isinstance<py::iterable>(value))
    return {number_of(value)};
  Vector numbers;
  for (const py::handle item : value) numbers.push_back(number_of(item));
  return numbers;
}

std::size_t checked_digits(std::size_t digits) {
  workflow::require_between("--digits", digits, 1, limits::digits);
  return digits;
}

std::size_t checked_threads(std::size_t threads) {
  workflow::require_between("--threads", threads, 0, limits::threads);
  return threads;
}

Datum file_of(const workflow::Outcome& outcome) {
  if (!outcome.write_file) return {};
  const WithoutGil released;
  std::ostringstream text;
  outcome.write_file(text);
  return std::move(text).str();
}

void warn_of(const std::vector<std::string>& repairs) {
  if (repairs.empty()) return;
  const std::string more =
      repairs.size() > 1 ? " (and " + std::to_string(repairs.size() - 1) + " more repairs)" : "";
  const py::object category = py::module_::import("pomgeo._core").attr("RepairWarning");
  if (PyErr_WarnFormat(category.ptr(), 1, "%s%s", repairs.front().c_str(), more.c_str()) != 0)
    throw py::error_already_set();
}

}  // namespace pomgeo::python
