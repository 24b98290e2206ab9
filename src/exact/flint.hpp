// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Owning handles for FLINT's C types, and conversions from and to GMP's.
#include <pomgeo/exact/matrix.hpp>

#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

#include <utility>

namespace pomgeo::flint {

/// Frees FLINT's caches for the calling thread when that thread ends.
inline void clean_up_at_thread_exit() {
  struct Cleaner {
    ~Cleaner() { flint_cleanup(); }
  };
  thread_local const Cleaner cleaner;
}

/// Owns one C object, and converts to the pointer that FLINT's functions take.
/// `Traits` has the C struct as `Type`, with `init` and `clear`.
template <class Traits>
class Handle {
 public:
  using Type = typename Traits::Type;

  Handle() { start(); }
  Handle(std::size_t rows, std::size_t columns) {
    start(static_cast<slong>(rows), static_cast<slong>(columns));
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  Handle(Handle&& other) noexcept
      : object_(other.object_), owns_(std::exchange(other.owns_, false)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(object_, other.object_);
    std::swap(owns_, other.owns_);
    return *this;
  }
  ~Handle() {
    if (owns_) Traits::clear(&object_);
  }

  operator Type*() { return &object_; }
  operator const Type*() const { return &object_; }
  Type* operator->() { return &object_; }
  const Type* operator->() const { return &object_; }

 private:
  template <class... Sizes>
  void start(Sizes... sizes) {
    clean_up_at_thread_exit();
    Traits::init(&object_, sizes...);
  }

  Type object_{};
  bool owns_ = true;
};

#define POMGEO_FLINT_HANDLE(Name, Struct, prefix)                            \
  struct Name##Traits {                                                      \
    using Type = Struct;                                                     \
    static void init(Type* x, auto... sizes) { prefix##_init(x, sizes...); } \
    static void clear(Type* x) { prefix##_clear(x); }                        \
  };                                                                         \
  using Name = Handle<Name##Traits>  // NOLINT(bugprone-macro-parentheses)

POMGEO_FLINT_HANDLE(Fmpz, fmpz, fmpz);
POMGEO_FLINT_HANDLE(Fmpq, fmpq, fmpq);
POMGEO_FLINT_HANDLE(FmpzMat, fmpz_mat_struct, fmpz_mat);
POMGEO_FLINT_HANDLE(FmpqMat, fmpq_mat_struct, fmpq_mat);
POMGEO_FLINT_HANDLE(FmpzPoly, fmpz_poly_struct, fmpz_poly);
POMGEO_FLINT_HANDLE(FmpqPoly, fmpq_poly_struct, fmpq_poly);
POMGEO_FLINT_HANDLE(FmpzPolyFactor, fmpz_poly_factor_struct, fmpz_poly_factor);

[[nodiscard]] Integer to_integer(const fmpz* x);
[[nodiscard]] Rational to_rational(const fmpq* x);
[[nodiscard]] Matrix to_matrix(const fmpq_mat_struct* matrix);
[[nodiscard]] std::vector<Integer> to_coefficients(const fmpz_poly_struct* polynomial);

[[nodiscard]] Fmpz from(const Integer& x);
[[nodiscard]] Fmpq from(const Rational& x);
[[nodiscard]] FmpqMat from(const Matrix& matrix);
[[nodiscard]] FmpzPoly from(const std::vector<Integer>& coefficients);

}  // namespace pomgeo::flint
