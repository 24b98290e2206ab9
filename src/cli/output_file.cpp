// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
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
    if (path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd")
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

void require_writable(const std::string& path) {
  // Opening a pipe would wait for its reader, and closing it again would end that reader's input.
  if (output_target(path).kind == OutputTarget::Kind::replaced || fs::is_directory(path))
    const OutputFile trial(path);
}

}  // namespace pomgeo::cli
