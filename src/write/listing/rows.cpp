// SPDX-License-Identifier: GPL-3.0-or-later
#include "write/listing/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "polytope/flow/naturals.hpp"

namespace pomgeo::listing {
namespace {

constexpr std::size_t copy_block = 16;

// Copies whole blocks, and so may read and write up to one block too far.
char* put_blocks(char* out, const char* first, const char* last) {
  char* end = out + (last - first);
  for (; out < end; out += copy_block, first += copy_block) std::memmove(out, first, copy_block);
  return end;
}

constexpr auto digit_pairs = [] {
  std::array<std::array<char, 2>, 100> pairs{};
  for (int i = 0; i < 100; ++i)
    pairs[i] = {static_cast<char>('0' + i / 10), static_cast<char>('0' + i % 10)};
  return pairs;
}();

char* put_eight_digits(char* out, std::uint32_t x) {
  const std::uint32_t high = x / 10000;
  const std::uint32_t low = x % 10000;
  std::memcpy(out, &digit_pairs[high / 100], 2);
  std::memcpy(out + 2, &digit_pairs[high % 100], 2);
  std::memcpy(out + 4, &digit_pairs[low / 100], 2);
  std::memcpy(out + 6, &digit_pairs[low % 100], 2);
  return out + 8;
}

constexpr std::uint64_t ten_to_eight = 100'000'000;

// Independent blocks of digits are faster than the chain of divisions in fmt and GMP.
char* put_natural(char* out, naturals::Single x) {
  if (x < ten_to_eight) return std::to_chars(out, out + 8, static_cast<std::uint32_t>(x)).ptr;
  return put_eight_digits(put_natural(out, x / ten_to_eight), x % ten_to_eight);
}

char* put_natural(char* out, naturals::Double x) {
  if (x <= UINT64_MAX) return put_natural(out, static_cast<naturals::Single>(x));
  constexpr std::uint64_t block = ten_to_eight * ten_to_eight;
  const naturals::Double high = x / block;
  const auto low = static_cast<naturals::Single>(x - high * block);
  out = put_eight_digits(put_natural(out, high), low / ten_to_eight);
  return put_eight_digits(out, low % ten_to_eight);
}

char* put_integer(char* out, const Integer& x) {
  if (mpz_size(x.get_mpz_t()) > 2) return out + std::strlen(mpz_get_str(out, 10, x.get_mpz_t()));
  if (x < 0) *out++ = '-';
  naturals::Double magnitude = 0;
  naturals::assign(magnitude, x);
  return put_natural(out, magnitude);
}

char* put_fraction(char* out, const Rational& x) {
  out = put_integer(out, x.get_num());
  if (x.get_den() == 1) return out;
  *out = '/';
  return put_integer(out + 1, x.get_den());
}

// A sign, digits, a slash and GMP's final zero.
std::size_t most_characters(const Rational& x) {
  return 20 * (mpz_size(x.get_num_mpz_t()) + mpz_size(x.get_den_mpz_t())) + 4;
}

}  // namespace

void append_fraction(std::string& bytes, const Rational& x) {
  const std::size_t start = bytes.size();
  bytes.resize(start + most_characters(x));
  bytes.resize(put_fraction(&bytes[start], x) - bytes.data());
}

RowWriter::RowWriter(const Style& style, std::size_t size, std::size_t width) : zeros_(style.open) {
  places_.reserve(size);
  zeros_.reserve(zeros_.size() +
                 size * (1 + std::max(style.between.size(), style.between_rows.size())) +
                 style.close.size() + copy_block);
  for (std::size_t i = 0; i < size; ++i) {
    if (i > 0) zeros_ += i % width == 0 ? style.between_rows : style.between;
    places_.push_back(static_cast<std::uint32_t>(zeros_.size()));
    zeros_ += '0';
  }
  length_ = (zeros_ += style.close).size();
  zeros_.resize(length_ + copy_block);
}

void RowWriter::append(std::string& bytes, const PackedVertex& vertex) const {
  std::size_t room = zeros_.size();
  for (const PackedVertex::Entry& entry : vertex.entries)
    room += most_characters(vertex.values[entry.value]);
  const std::size_t start = bytes.size();
  bytes.resize(start + room);
  char* out = &bytes[start];
  const char* copied = zeros_.data();
  std::size_t last_value = SIZE_MAX;
  std::string_view last_text;
  for (const auto& [coordinate, value] : vertex.entries) {
    const char* zero = zeros_.data() + places_[coordinate];
    char* number = put_blocks(out, copied, zero);
    copied = zero + 1;
    if (value == last_value) {
      out = put_blocks(number, last_text.data(), last_text.data() + last_text.size());
      continue;
    }
    out = put_fraction(number, vertex.values[value]);
    last_value = value;
    last_text = {number, out};
  }
  bytes.resize(put_blocks(out, copied, zeros_.data() + length_) - bytes.data());
}

void RowWriter::append(std::string& bytes, const Names& entries) const {
  std::size_t copied = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    bytes.append(zeros_, copied, places_[i] - copied).append(entries[i]);
    copied = places_[i] + 1;
  }
  bytes.append(zeros_, copied, length_ - copied);
}

}  // namespace pomgeo::listing
