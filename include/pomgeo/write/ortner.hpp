// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/chain/ortner_terms.hpp>

namespace pomgeo {

/// `terms`, `numerator` and `denominator`. The varying states are s1, s2, ...
[[nodiscard]] Record describe(const OrtnerExpansion& expansion);

}  // namespace pomgeo
