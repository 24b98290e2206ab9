// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/memory.hpp>

#include <flint/flint.h>
#include <gmp.h>

#include <algorithm>
#include <cstdlib>

namespace pomgeo {
namespace {

void (*out_of_memory_handler)() = nullptr;

void* allocated(void* block) {
  if (block == nullptr) out_of_memory_handler();
  return block;
}

void* allocate_block(std::size_t size) { return allocated(std::malloc(size)); }

void* allocate_zeros(std::size_t count, std::size_t size) {
  return allocated(std::calloc(count, size));
}

void* resize_block(void* block, std::size_t size) {
  return allocated(std::realloc(block, std::max<std::size_t>(size, 1)));
}

}  // namespace

void on_arithmetic_out_of_memory(void (*handler)()) {
  out_of_memory_handler = handler;
  mp_set_memory_functions(
      allocate_block,
      [](void* block, std::size_t, std::size_t size) { return resize_block(block, size); },
      nullptr);
  __flint_set_memory_functions(allocate_block, allocate_zeros, resize_block, std::free);
}

}  // namespace pomgeo
