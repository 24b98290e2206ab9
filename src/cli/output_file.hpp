// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Where results go.
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace pomgeo::cli {

/// Hands `writer` a fast stream to `path`, where "-" is standard output.
///
/// A regular file is replaced only by a complete one, through any symbolic link and with its
/// permissions kept. Devices, pipes and /dev/fd/N are written in place. If the reader of a pipe
/// goes away, the stream throws to end `writer`, and this returns quietly.
/// @throws std::system_error naming the path, as on a full disk.
void write_output(const std::string& path, const std::function<void(std::ostream&)>& writer);

/// A file that a command is about to use. The path "-" is standard input or output.
struct FileUse {
  enum class Access { read, written };

  /// The option that names it, for messages.
  std::string role;
  std::string path;
  Access access = Access::read;
};

/// Whether writing one would damage the other, by whatever names and links they are reached.
[[nodiscard]] bool collide(const FileUse& one, const FileUse& other);

/// Fails now, rather than after a long computation, if an output cannot be written or collides with
/// another of the files.
void require_safe_outputs(const std::vector<FileUse>& files);

}  // namespace pomgeo::cli
