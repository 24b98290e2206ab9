// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The certificate checker. It works in rationals and shares no code with the solver.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/certificate.hpp>

#include <stdexcept>

namespace pomgeo {

/// A certificate does not prove what it states. The message says where it fails.
class Rejected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// @throws InputError unless the text has the form of a certificate, and Rejected if it is for
/// another model or contradicts itself.
[[nodiscard]] Certificate parse_certificate(std::string_view text, const std::string& source,
                                            const Pomdp& model);

/// Returns only if the certificate's policy lies in its class and reaches its value, and no
/// policy of the class beats its bound. @throws Rejected otherwise, and Stopped at the deadline.
void check_certificate(const Pomdp& model, const Certificate& certificate,
                       const Deadline& deadline = {});

}  // namespace pomgeo
