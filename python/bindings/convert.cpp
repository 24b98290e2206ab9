// SPDX-License-Identifier: GPL-3.0-or-later
#include "convert.hpp"

#include <pomgeo/base/error.hpp>
#include <pomgeo/base/limits.hpp>
#include <pomgeo/read/policy_file.hpp>

#include "read/axis.hpp"

namespace pomgeo::python {
namespace {

std::optional<Policy> table_of(const py::handle& value, const std::string& name, const Pomdp& model,
                               decltype(parse_policy)& parse, Names& repairs) {
  if (value.is_none()) return std::nullopt;
  const auto [text, source] = document_of(value, name);
  PolicyFile file = parse(text, source, model, false);
  warn_of(file.repairs);
  repairs.insert(repairs.end(), file.repairs.begin(), file.repairs.end());
  return std::move(file.policy);
}

}  // namespace

std::string json_of(const py::handle& value) {
  return call_python(py::module_::import("pomgeo._input").attr("to_json"), value)
      .cast<std::string>();
}

Document document_of(const py::handle& value, const std::string& name) {
  if (py::isinstance<Result>(value)) return {value.attr("json")().cast<std::string>(), name};
  if (py::isinstance<py::str>(value)) {
    if (value.attr("lstrip")().attr("startswith")(py::make_tuple("{", "[")).cast<bool>())
      return {value.cast<std::string>(), name};
  } else if (!py::hasattr(value, "__fspath__")) {
    return {json_of(value), name};
  }
  const auto path =
      call_python(py::module_::import("os").attr("fsencode"), value).cast<std::string>();
  return {read::file_text(path), read::source_name(path)};
}

Rational number_of(const py::handle& value) {
  const read::JsonDocument document(json_of(value), "a number");
  return read::Rounding(false).probability(read::checked_written(document.root()), {},
                                           [] { return ""; });
}

Vector numbers_of(const py::handle& value) {
  if (py::isinstance<py::str>(value) || !py::isinstance<py::iterable>(value))
    return {number_of(value)};
  Vector numbers;
  for (const py::handle item : value) numbers.push_back(number_of(item));
  return numbers;
}

std::size_t checked_digits(std::size_t digits) {
  if (digits == 0) throw InputError("digits must be 1 or more");
  limits::require(digits, limits::digits, "digits");
  return digits;
}

std::size_t checked_threads(std::size_t threads) {
  limits::require(threads, limits::threads, "threads");
  return threads;
}

std::optional<Policy> policy_of(const py::handle& value, const Pomdp& model, Names& repairs) {
  return table_of(value, "the policy", model, parse_policy, repairs);
}

std::optional<Policy> theta_of(const py::handle& value, const Pomdp& model, Names& repairs) {
  return table_of(value, "theta", model, parse_theta, repairs);
}

std::optional<Support> face_of(const py::handle& value, const Pomdp& model) {
  if (value.is_none()) return std::nullopt;
  const auto [text, source] = document_of(value, "the support");
  return parse_support(text, source, model);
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
