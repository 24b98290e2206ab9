// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/deadline.hpp>
#include <pomgeo/base/error.hpp>

#include <algorithm>

namespace pomgeo {

Deadline Deadline::within(double seconds) const {
  Deadline sooner = *this;
  sooner.end_ = std::min(end_, now() + seconds);
  return sooner;
}

void Deadline::check() const {
  if (interrupted()) throw Stopped("interrupted");
  if (expired()) throw Stopped("the time limit was reached");
}

}  // namespace pomgeo
