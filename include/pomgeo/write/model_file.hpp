// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Models, written so that they read back exactly.
#include <pomgeo/model/pomdp.hpp>

#include <iosfwd>

namespace pomgeo {

/// A long table that is mostly zeros is keyed by name, so the text grows as the model does.
void write_json_model(std::ostream& out, const Pomdp& model);

/// Cassandra's format, which means the same model under --first-observation sensor.
/// A number is a decimal wherever one reads back exactly, and otherwise a fraction.
/// @throws InputError, before writing anything, if an action is unavailable somewhere.
void write_pomdp_model(std::ostream& out, const Pomdp& model);

}  // namespace pomgeo
