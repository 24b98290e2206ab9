// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Formulas and equations for readers, and as scripts for computer algebra systems.
#include <pomgeo/symbolic/formula.hpp>
#include <pomgeo/symbolic/frequencies.hpp>
#include <pomgeo/write/result.hpp>

#include <iosfwd>

namespace pomgeo {

/// The policies for which a formula holds, and the points that satisfy the equations, in words.
[[nodiscard]] std::string formula_domain(const Pomdp& model, const Formula& formula);
[[nodiscard]] std::string frequency_scope(FrequencyDescription description);

/// For JSON each function stands alone, in the syntax that computer algebra systems read. Otherwise
/// a long factor that several share is written once, under a name. For text, no LaTeX is made.
[[nodiscard]] Record describe(const Pomdp& model, const Formula& formula,
                              ResultFormat format = ResultFormat::json);
[[nodiscard]] Record describe(const Pomdp& model, const FrequencyEquations& equations);

enum class AlgebraSystem { singular, macaulay2, sympy };

/// A script that defines the equations of F ∩ J and, if given, the formula with the critical
/// equations of its face. Variables are numbered, and users' names appear only in comments.
void write_algebra_script(std::ostream& out, AlgebraSystem system, const Pomdp& model,
                          const FrequencyEquations& equations,
                          const std::optional<Formula>& formula);

}  // namespace pomgeo
