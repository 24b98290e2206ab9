// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Where results go.
#include <functional>
#include <iosfwd>
#include <string>

namespace pomgeo::cli {

/// Hands `writer` a fast stream to `path`, where "-" is standard output.
///
/// A regular file is replaced only by a complete one, through any symbolic link and with its
/// permissions kept. Devices, pipes and /dev/fd/N are written in place. If the reader of a pipe
/// goes away, the stream throws to end `writer`, and this returns quietly.
/// @throws std::system_error naming the path, as on a full disk.
void write_output(const std::string& path, const std::function<void(std::ostream&)>& writer);

/// Fails now, rather than after a long computation, if `path` cannot be written.
void require_writable(const std::string& path);

}  // namespace pomgeo::cli
