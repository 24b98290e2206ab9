// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/memory.hpp>

#include <dlfcn.h>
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

/// The start of the program or shared library that holds a function.
const void* home_of(auto* function) {
  Dl_info found{};
  dladdr(reinterpret_cast<const void*>(function), &found);
  return found.dli_fbase;
}

// Neither library names its default functions, but only those lie within it.
bool gmp_allocates_by_default() {
  void* (*allocate)(std::size_t) = nullptr;
  void* (*resize)(void*, std::size_t, std::size_t) = nullptr;
  void (*release)(void*, std::size_t) = nullptr;
  mp_get_memory_functions(&allocate, &resize, &release);
  const void* gmp = home_of(mp_get_memory_functions);
  return home_of(allocate) == gmp && home_of(resize) == gmp && home_of(release) == gmp;
}

bool flint_allocates_by_default() {
  void* (*allocate)(std::size_t) = nullptr;
  void* (*zeros)(std::size_t, std::size_t) = nullptr;
  void* (*resize)(void*, std::size_t) = nullptr;
  void (*release)(void*) = nullptr;
  __flint_get_memory_functions(&allocate, &zeros, &resize, &release);
  const void* flint = home_of(__flint_get_memory_functions);
  return home_of(allocate) == flint && home_of(zeros) == flint && home_of(resize) == flint &&
         home_of(release) == flint;
}

}  // namespace

void on_arithmetic_out_of_memory(void (*handler)()) {
  out_of_memory_handler = handler;
  if (gmp_allocates_by_default())
    mp_set_memory_functions(
        allocate_block,
        [](void* block, std::size_t, std::size_t size) { return resize_block(block, size); },
        nullptr);
  if (flint_allocates_by_default())
    __flint_set_memory_functions(allocate_block, allocate_zeros, resize_block, std::free);
}

}  // namespace pomgeo
