// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/model/pomdp.hpp>

#include <iosfwd>

namespace pomgeo {

/// The problem as a bilinear program in state-action frequencies, in CPLEX's LP format, for a
/// floating-point global solver. Numbers are rounded to 17 digits. Under the average criterion a
/// second flow ties the stationary law to the start, unless every policy is shown to have one
/// recurrent class.
void write_bilinear_program(std::ostream& out, const Pomdp& model);

}  // namespace pomgeo
