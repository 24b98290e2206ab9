// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The claims about G, the image of the policies under the sensor. G_theta is the image of those
// that agree with `options.theta` on the observations `fixed`, which must increase. The paper
// fixes the ambiguous ones.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// Proposition 9, first part: G_theta is a product over the states. Decides every theta at once.
[[nodiscard]] Finding check_decomposition(const Pomdp& model, const Indices& fixed,
                                          const ClaimOptions& options = {});

/// Proposition 9, second part: each vertex of G_theta lies in a face of G of dimension at most
/// |U| (|A| - 1). A theta of full support, like the default, decides every theta.
[[nodiscard]] Finding check_faces_of_g(const Pomdp& model, const ClaimOptions& options = {});

/// Proposition 12: F_theta is convex. Tests seeded mixtures of its points, each one exactly.
[[nodiscard]] Finding check_convexity(const Pomdp& model, const Indices& fixed,
                                      const ClaimOptions& options = {});

}  // namespace pomgeo
