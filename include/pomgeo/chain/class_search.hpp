// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Whether some policy's chain falls apart. Fewer moves only add closed sets, so if one does, a
// deterministic one does. The search for it is exact, exponential in the worst case, and throws
// Stopped at the deadline.
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/model/policy.hpp>

#include <optional>

namespace pomgeo {

struct ClassSearch {
  /// The action on each observation of a policy that was sought.
  std::optional<Indices> witness{};
  /// Whether it is proved that there is none. False with no witness if the steps ran out.
  bool none_exists = false;
  std::size_t cases = 0;
};

/// Seeks a policy whose chain is not irreducible.
[[nodiscard]] ClassSearch find_reducible_chain(const Pomdp& model, const Deadline& deadline = {});

/// Seeks a policy of `face` with more recurrent classes among `states` than when all of the face
/// is played. The states must increase, and no action of the face may leave them. A step is one
/// look at one transition.
[[nodiscard]] ClassSearch find_extra_class(const Pomdp& model, const Support& face,
                                           const Indices& states, std::size_t most_steps,
                                           const Deadline& deadline = {});

}  // namespace pomgeo
