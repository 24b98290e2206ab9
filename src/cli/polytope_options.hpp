// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/polytope/polytope.hpp>

#include "cli/common.hpp"

namespace pomgeo::cli {

/// MODEL or --states, and --theta: the polytope of `vertices`, `facets`, `faces` and `plot`.
struct PolytopeOptions {
  ModelOptions model;
  std::optional<std::size_t> states;
  std::optional<std::string> theta;

  struct Chosen {
    Polytope polytope;
    /// Says whether the states are the file's own, where they may not be.
    Record context;
  };

  void declare(Command& command);
  /// Whether this is the whole Kirchhoff polytope, which needs no model.
  /// @throws InputError if the options do not fit the polytope.
  [[nodiscard]] bool needs_no_model(PolytopeKind kind) const;
  [[nodiscard]] std::optional<Policy> read_theta_for(const Pomdp& view) const;
  [[nodiscard]] Chosen choose(PolytopeKind kind) const;
};

}  // namespace pomgeo::cli
