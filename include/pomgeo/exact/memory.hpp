// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace pomgeo {

/// Calls `handler`, which must end the process, when GMP or FLINT cannot allocate memory.
/// They would abort otherwise, since neither can unwind. Both keep using malloc and free.
/// One that another library has given its own allocator is left alone.
void on_arithmetic_out_of_memory(void (*handler)());

}  // namespace pomgeo
