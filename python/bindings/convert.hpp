// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// How values cross between Python and the library.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/write/figure.hpp>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <sstream>

#include "threads.hpp"

namespace pomgeo::python {

namespace py = pybind11;
using py::literals::operator""_a;

void bind_numbers(py::module_& module);
void bind_results(py::module_& module);
void bind_models(py::module_& module);
void bind_polytopes(py::module_& module);
void bind_solving(py::module_& module);
void bind_claims(py::module_& module);
void bind_figures(py::module_& module);
void bind_studies(py::module_& module);

[[nodiscard]] py::object to_python(const Integer& number);
[[nodiscard]] py::object to_python(const Rational& number);
[[nodiscard]] py::list to_python(const std::vector<Integer>& numbers);
/// A Fraction if it is rational.
[[nodiscard]] py::object to_python(const Real& number);
[[nodiscard]] py::object to_python(const Datum& datum);

/// A record whose fields are converted only when they are read.
struct Result {
  /// A command's result, with the repairs of all its inputs.
  Result(Record fields, const Names& repairs) : record(std::move(fields)) {
    if (record.find("repairs") == nullptr) unprinted.add("repairs", repairs);
  }
  /// A part of one.
  explicit Result(Record fields) : record(std::move(fields)) {}

  Record record;
  /// The last fields, which text and LaTeX leave out.
  Record unprinted;
  /// What is too long to print with the rest, such as a certificate.
  Record attachments;
  std::optional<figure::Scene> figure;
};

/// The text of a file, and its name for messages.
struct Document {
  std::string text;
  std::string source;
};

[[nodiscard]] std::string json_of(const py::handle& value);
/// From a path, from JSON text, or from lists, dicts and arrays, which are then called `name`.
[[nodiscard]] Document document_of(const py::handle& value, const std::string& name);

[[nodiscard]] Rational number_of(const py::handle& value);
/// From one number, or from several.
[[nodiscard]] Vector numbers_of(const py::handle& value);
[[nodiscard]] std::size_t checked_digits(std::size_t digits);
[[nodiscard]] std::size_t checked_threads(std::size_t threads);
/// From a Model, or else as `document_of`.
[[nodiscard]] ModelFile model_of(const py::handle& value);
/// Nothing for None. Warns of its repairs, and adds them to `repairs`.
[[nodiscard]] std::optional<Policy> policy_of(const py::handle& value, const Pomdp& model,
                                              Names& repairs);
[[nodiscard]] std::optional<Policy> theta_of(const py::handle& value, const Pomdp& model,
                                             Names& repairs);
[[nodiscard]] std::optional<Support> face_of(const py::handle& value, const Pomdp& model);

/// Raises one RepairWarning, if there are any.
void warn_of(const std::vector<std::string>& repairs);

template <class Work>
[[nodiscard]] auto interruptibly(double seconds, const Work& work) {
  std::optional<decltype(work(Deadline()))> result;
  run_interruptibly(seconds, [&](const Deadline& deadline) { result.emplace(work(deadline)); });
  return std::move(*result);
}

/// What write(out, deadline) writes.
template <class Write>
[[nodiscard]] std::string text_of(double seconds, const Write& write) {
  return interruptibly(seconds, [&](const Deadline& deadline) {
    std::ostringstream out;
    write(out, deadline);
    return std::move(out).str();
  });
}

}  // namespace pomgeo::python
