// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/chain_structure.hpp>
#include <pomgeo/study/export.hpp>
#include <pomgeo/write/export.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace pomgeo {
namespace {

template <void (*write)(std::ostream&, const Pomdp&)>
void export_whole(std::ostream& out, const Pomdp& model, const ExportOptions& options) {
  if (options.face || options.equations_only)
    throw InputError("only an algebra system's script can be limited to a support or to equations");
  write(out, model);
}

void write_lp(std::ostream& out, const Pomdp& model) {
  write_bilinear_program(
      out, model, !model.is_discounted() && unichain_hypothesis(model, {}) == Verdict::holds);
}

template <AlgebraSystem system>
void export_algebra(std::ostream& out, const Pomdp& model, const ExportOptions& options) {
  std::optional<Formula> functions;
  if (!options.equations_only) functions = formula(model, {options.face, true, options.deadline});
  write_algebra_script(out, system, model, frequency_equations(model), functions);
}

struct ExportFormat {
  std::string_view name;
  void (*write)(std::ostream& out, const Pomdp& model, const ExportOptions& options);
};

constexpr std::array export_formats{
    ExportFormat{"json", export_whole<write_json_model>},
    ExportFormat{"pomdp", export_whole<write_pomdp_model>},
    ExportFormat{"lp", export_whole<write_lp>},
    ExportFormat{"singular", export_algebra<AlgebraSystem::singular>},
    ExportFormat{"macaulay2", export_algebra<AlgebraSystem::macaulay2>},
    ExportFormat{"sympy", export_algebra<AlgebraSystem::sympy>},
};

}  // namespace

Names export_format_names() {
  Names names;
  for (const ExportFormat& format : export_formats) names.emplace_back(format.name);
  return names;
}

void export_model(std::ostream& out, const Pomdp& model, std::string_view format,
                  const ExportOptions& options) {
  const auto* found = std::ranges::find(export_formats, format, &ExportFormat::name);
  if (found == export_formats.end())
    throw InputError(fmt::format("there is no format \"{}\"; the formats are {}", format,
                                 fmt::join(export_format_names(), ", ")));
  found->write(out, model, options);
}

}  // namespace pomgeo
