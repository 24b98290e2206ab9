// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/read/model_file.hpp>

namespace pomgeo {

/// Sizes, U, the stochasticity bounds, the chain's structure when every action is played, and the
/// repairs. Takes time linear in the model.
[[nodiscard]] Record describe(const ModelFile& file);

}  // namespace pomgeo
