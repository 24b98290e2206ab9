// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/source.hpp"

#include <pomgeo/base/limits.hpp>

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "read/json.hpp"

namespace pomgeo::read {
namespace {

void require_file_size(std::size_t bytes, const Place& file) {
  if (bytes > limits::file_bytes)
    file.fail(fmt::format("the file is past the limit of {} bytes", limits::file_bytes));
}

struct FileCloser {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};

}  // namespace

std::string source_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

std::string file_text(const std::filesystem::path& path) {
  const std::string name = source_name(path);
  const Place place{name};
  const auto refuse = [&] { place.fail(std::generic_category().message(errno)); };
  const std::unique_ptr<std::FILE, FileCloser> file(path == "-" ? stdin
                                                                : std::fopen(name.c_str(), "rb"));
  if (!file) refuse();
  std::string text;
  std::error_code unknown;
  if (const auto size = std::filesystem::file_size(path, unknown); !unknown) {
    require_file_size(size, place);
    text.reserve(size);
  }
  std::array<char, 1U << 16U> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    require_file_size(text.size() + count, place);
    text.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) refuse();
  return text;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  return json_string(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string Place::say(std::string_view what) const {
  return line == 0 ? fmt::format("{}: {}", source, what)
                   : fmt::format("{}: line {}: {}", source, line, what);
}

std::string_view checked_text(std::string_view text, std::string_view source) {
  const Place file{source};
  require_file_size(text.size(), file);
  if (text.find('\0') != text.npos) file.fail("this is not UTF-8 text: it holds zero bytes");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.find_first_not_of(" \t\r\n") == text.npos) file.fail("the file is empty");
  return text;
}

}  // namespace pomgeo::read
