// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <cstdlib>
#define TUNE(name, d)                                                  \
  ([] {                                                                \
    static const double v = getenv(#name) ? atof(getenv(#name)) : (d); \
    return v;                                                          \
  }())
