// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/output_file.hpp"

#include <pomgeo/base/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <optional>
#include <ostream>
#include <system_error>
#include <tuple>
#include <utility>

#include "cli/signals.hpp"

namespace pomgeo::cli {
namespace {

namespace fs = std::filesystem;

/// Passes on the result of a system call, unless it failed.
template <class Result>
Result checked_call(Result result, const std::string& path) {
  if (result >= 0) return result;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          "cannot write " + (path == "-" ? "standard output" : path));
}

struct OutputTarget {
  enum class Kind { replaced, in_place, descriptor };
  Kind kind = Kind::replaced;
  fs::path path;
};

/// Follows links to their end, which need not exist yet, or to one of our own descriptors.
OutputTarget output_target(const std::string& name) {
  fs::path path = name == "-" ? "/dev/fd/1" : name;
  std::error_code ignored;
  for (int links = 0; links < 40; ++links) {
    if ((path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd") &&
        path.has_filename() &&
        path.filename().native().find_first_not_of("0123456789") == std::string::npos)
      return {OutputTarget::Kind::descriptor, path};
    if (!fs::is_symlink(path, ignored)) break;
    path = path.parent_path() / fs::read_symlink(path);
  }
  const fs::file_type type = fs::status(path, ignored).type();
  const bool replaced = type == fs::file_type::regular || type == fs::file_type::not_found;
  return {replaced ? OutputTarget::Kind::replaced : OutputTarget::Kind::in_place, path};
}

/// An open output, which leaves a file as it was unless `commit` is reached.
class OutputFile : public std::streambuf {
 public:
  explicit OutputFile(std::string name) : name_(std::move(name)), target_(output_target(name_)) {
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    if (target_.kind == OutputTarget::Kind::descriptor)
      descriptor_ = checked_call(dup(std::stoi(target_.path.filename())), name_);
    else if (target_.kind == OutputTarget::Kind::in_place)
      descriptor_ = checked_call(open(target_.path.c_str(), O_WRONLY), name_);
    else
      open_temporary();
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) remove_unfinished_file();
  }

  void commit() {
    drain();
    checked_call(close(std::exchange(descriptor_, -1)), name_);
    if (temporary_.empty()) return;
    checked_call(rename(temporary_.c_str(), target_.path.c_str()), name_);
    set_unfinished_file(nullptr);
  }

 protected:
  int sync() override {
    drain();
    return 0;
  }

  int_type overflow(int_type character) override {
    drain();
    return character == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(character));
  }

  std::streamsize xsputn(const char* text, std::streamsize size) override {
    if (size < std::ssize(buffer_) / 2) return std::streambuf::xsputn(text, size);
    drain();
    send(text, size);
    return size;
  }

 private:
  void open_temporary() {
    const mode_t mask = umask(0);
    umask(mask);
    struct stat old{};
    const bool exists = stat(target_.path.c_str(), &old) == 0;
    if (exists) checked_call(access(target_.path.c_str(), W_OK), name_);
    temporary_ = target_.path.parent_path() / ".pomgeo-XXXXXX";
    descriptor_ = checked_call(mkstemp(temporary_.data()), name_);
    set_unfinished_file(temporary_.c_str());
    // Only some users may keep the owner, and only some file systems have modes.
    if (exists) std::ignore = fchown(descriptor_, old.st_uid, old.st_gid);
    fchmod(descriptor_, exists ? old.st_mode & 0777U : 0666U & ~mask);
  }

  void drain() {
    send(pbase(), pptr() - pbase());
    setp(pbase(), epptr());
  }

  void send(const char* text, std::streamsize size) {
    for (std::streamsize sent = 0; sent < size;)
      sent += checked_call(::write(descriptor_, text + sent, size - sent), name_);
  }

  std::string name_;
  OutputTarget target_;
  std::string temporary_;
  int descriptor_ = -1;
  std::array<char, 1U << 16U> buffer_{};
};

void require_writable(const std::string& path) {
  const OutputTarget target = output_target(path);
  if (target.kind == OutputTarget::Kind::descriptor) {
    const int flags = checked_call(fcntl(std::stoi(target.path.filename()), F_GETFL), path);
    errno = EBADF;
    checked_call((flags & O_ACCMODE) == O_RDONLY ? -1 : 0, path);
  } else if (std::error_code ignored; fs::is_fifo(path, ignored)) {
    // Opening it would wait for its reader, and closing it again would end that reader's input.
    checked_call(access(path.c_str(), W_OK), path);
  } else {
    const OutputFile trial(path);
  }
}

/// A regular file's device and inode, or for one that is yet to be made its folder's and its name.
using FileIdentity = std::tuple<dev_t, ino_t, std::string>;

/// Nothing for a device or a pipe, which keeps no data to lose.
std::optional<FileIdentity> identity_of(const FileUse& file) {
  const int standard = file.access == FileUse::Access::read ? STDIN_FILENO : STDOUT_FILENO;
  struct stat found{};
  if ((file.path == "-" ? fstat(standard, &found) : stat(file.path.c_str(), &found)) == 0) {
    if (!S_ISREG(found.st_mode)) return std::nullopt;
    return FileIdentity(found.st_dev, found.st_ino, "");
  }
  const fs::path end = output_target(file.path).path;
  if (stat((end.parent_path() / ".").c_str(), &found) != 0) return std::nullopt;
  return FileIdentity(found.st_dev, found.st_ino, end.filename());
}

std::string role_and_path(const FileUse& file) {
  if (file.path != "-") return file.role + ' ' + file.path;
  return file.role +
         (file.access == FileUse::Access::read ? " (standard input)" : " (standard output)");
}

}  // namespace

void write_output(const std::string& path, const std::function<void(std::ostream&)>& writer) {
  // As errors, a closed pipe and a quota can be told apart and cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  OutputFile file(path);
  std::ostream out(&file);
  out.exceptions(std::ios::badbit);
  try {
    writer(out);
    file.commit();
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::broken_pipe) throw;
  }
}

bool collide(const FileUse& one, const FileUse& other) {
  if (one.access == other.access) {
    if (one.access == FileUse::Access::read) return false;
    // Through one descriptor, the second output follows the first.
    const OutputTarget first = output_target(one.path);
    const OutputTarget second = output_target(other.path);
    if (first.kind == OutputTarget::Kind::descriptor && second.kind == first.kind &&
        first.path.filename() == second.path.filename())
      return false;
  }
  const std::optional<FileIdentity> identity = identity_of(one);
  return identity && identity == identity_of(other);
}

void require_safe_outputs(const std::vector<FileUse>& files) {
  for (const FileUse& output : files) {
    if (output.access != FileUse::Access::written) continue;
    if (output.path.empty()) throw InputError(output.role + ": the file name is empty");
    for (const FileUse& other : files)
      if (&other != &output && collide(output, other))
        throw InputError(role_and_path(output) + " is the same file as " + role_and_path(other) +
                         ", which would be lost; write to another file");
    require_writable(output.path);
  }
}

}  // namespace pomgeo::cli
