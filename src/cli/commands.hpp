// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include "cli/command.hpp"

namespace pomgeo::cli {

// Each is defined in the file of its name.
void add_check(Command& root);
void add_closed_form(Command& root);
void add_evaluate(Command& root);
void add_example(Command& root);
void add_export(Command& root);
void add_faces(Command& root);
void add_facets(Command& root);
void add_formula(Command& root);
void add_info(Command& root);
void add_learn(Command& root);
void add_ortner(Command& root);
void add_plot(Command& root);
void add_policy_model(Command& root);
void add_report(Command& root);
void add_reproduce(Command& root);
void add_solve(Command& root);
void add_verify(Command& root);
void add_vertices(Command& root);

/// In the order that --help shows.
inline void add_commands(Command& root) {
  add_info(root);
  add_evaluate(root);
  add_solve(root);
  add_check(root);
  add_vertices(root);
  add_facets(root);
  add_faces(root);
  add_formula(root);
  add_policy_model(root);
  add_learn(root);
  add_verify(root);
  add_ortner(root);
  add_closed_form(root);
  add_reproduce(root);
  add_plot(root);
  add_example(root);
  add_export(root);
  add_report(root);
}

}  // namespace pomgeo::cli
