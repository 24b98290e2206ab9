// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The faces of G, the image of the policies under the sensor. G_theta is the image of those that
// agree with `options.theta` on the ambiguous observations.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// Proposition 9, second part: each vertex of G_theta lies in a face of G of dimension at most
/// |U| (|A| - 1). A theta of full support, like the default, decides every theta.
[[nodiscard]] Finding check_faces_of_g(const Pomdp& model, const ClaimOptions& options = {});

}  // namespace pomgeo
