// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/polytope_options.hpp"

#include <pomgeo/base/error.hpp>

#include "cli/policy_option.hpp"

namespace pomgeo::cli {

void PolytopeOptions::declare(Command& command) {
  model.declare(command, false);
  command.option("--states", states, "For kirchhoff, the number of states, instead of MODEL")
      .input("--theta", theta,
             "A policy on the ambiguous observations; without it g-theta and f-theta are symbolic");
}

bool PolytopeOptions::needs_no_model(PolytopeKind kind) const {
  const bool is_xi = kind == PolytopeKind::kirchhoff;
  if (states && !is_xi) throw InputError("--states is only for kirchhoff");
  if (states && !model.path.empty()) throw InputError("give MODEL or --states, not both");
  if (states && theta) throw InputError("--theta is not for kirchhoff");
  if (!states && model.path.empty())
    throw InputError(is_xi ? "kirchhoff needs --states N or MODEL" : "MODEL is required");
  return states.has_value();
}

std::optional<Policy> PolytopeOptions::read_theta_for(const Pomdp& view) const {
  if (!theta) return std::nullopt;
  return theta_option(*theta, view, model.strict);
}

PolytopeOptions::Chosen PolytopeOptions::choose(PolytopeKind kind) const {
  if (needs_no_model(kind)) return {Polytope::kirchhoff(*states), {}};
  const ModelFile file = model.read();
  const Pomdp& view = model_for(kind, file);
  Record context;
  if (file.is_derived(file.for_policies()))
    context.add("states", file.is_derived(view) ? "those of the derived model" : "the file's own");
  return {Polytope::of(kind, view, read_theta_for(view)), context};
}

}  // namespace pomgeo::cli
