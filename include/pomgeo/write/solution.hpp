// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/checker/checker.hpp>
#include <pomgeo/solve/solve.hpp>

#include <iosfwd>

namespace pomgeo {

/// The result of `solve`, for the options that it ran with.
[[nodiscard]] Record describe(const Pomdp& model, const SolveOptions& options,
                              const Solution& solution);

/// The certificate file.
void write_certificate(std::ostream& out, const Pomdp& model, const Certificate& certificate);

/// The result of `check` on a certificate that it accepted.
[[nodiscard]] Record describe_proved(const Pomdp& model, const Certificate& certificate);
[[nodiscard]] Record describe_rejected(const Rejected& rejection);

}  // namespace pomgeo
