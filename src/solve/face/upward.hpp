// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Arithmetic for upper bounds, on one double or on four at once.
//
// Under `Rounding(FE_UPWARD)` every sum and product is at least its exact value. So a formula that
// only increases with each intermediate result gives a proved upper bound.
#include <cfenv>
#include <cstddef>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__)
#error "The solver's bounds are false unless floating point follows IEEE 754: drop -ffast-math."
#endif

// The hot loops are compiled twice, and the processor picks one. Neither fuses operations, so
// both give the same bits. ThreadSanitizer cannot start a program that picks at load time.
#if defined(__x86_64__) && defined(__linux__) && defined(__OPTIMIZE__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define POMGEO_HOT [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define POMGEO_HOT
#endif

namespace pomgeo::solver {

/// While it lives, this thread has the default environment (no traps, no flushing to zero) and
/// rounds in the given direction. FLINT expects FE_TONEAREST, and oneTBB hands the mode that it is
/// called in to other threads, so neither may be called under FE_UPWARD.
class Rounding {
 public:
  explicit Rounding(int direction);
  Rounding(const Rounding&) = delete;
  Rounding& operator=(const Rounding&) = delete;
  ~Rounding();

 private:
  std::fenv_t before_{};
};

/// Whether the operations that bounds use, as this build compiled them, round upward now.
[[nodiscard]] bool rounds_upward();

/// @throws std::runtime_error if the compiler, or an emulator of the processor, ignores the mode.
void require_upward_rounding();

/// Four independent problems that share their sparsity.
struct alignas(32) Lanes {
  static constexpr std::size_t count = 4;
  using Packed = double __attribute__((vector_size(32)));

  Lanes() = default;
  Lanes(double x) : packed{x, x, x, x} {}
  explicit Lanes(const Packed& all) : packed(all) {}

  double operator[](std::size_t lane) const { return packed[lane]; }
  void set(std::size_t lane, double x) { packed[lane] = x; }

  Packed packed{};
};

inline Lanes operator+(const Lanes& x, const Lanes& y) { return Lanes(x.packed + y.packed); }
inline Lanes operator-(const Lanes& x, const Lanes& y) { return Lanes(x.packed - y.packed); }
inline Lanes operator*(const Lanes& x, const Lanes& y) { return Lanes(x.packed * y.packed); }
inline Lanes operator/(const Lanes& x, const Lanes& y) { return Lanes(x.packed / y.packed); }
inline Lanes operator-(const Lanes& x) { return Lanes(-x.packed); }
inline void operator+=(Lanes& x, const Lanes& y) { x.packed += y.packed; }

/// x > y ? yes : no.
inline double if_above(double x, double y, double yes, double no) { return x > y ? yes : no; }
inline Lanes if_above(const Lanes& x, const Lanes& y, const Lanes& yes, const Lanes& no) {
  return Lanes(x.packed > y.packed ? yes.packed : no.packed);
}

template <class T>
T larger(const T& x, const T& y) {
  return if_above(x, y, x, y);
}

/// Guesses are clamped to this size, NaN included, so that no bound can overflow.
inline constexpr double largest_guess = 0x1p200;

template <class T>
T clamped(const T& x) {
  return if_above(x, T(largest_guess), T(largest_guess), larger(x, T(-largest_guess)));
}

/// Model data c >= 0 are stored rounded down, as d with d <= c <= d (1 + 2^-52) + 2^-1000.
/// Then c x <= d inflated(x) for x of either sign, but for an error that `underflow` covers.
template <class T>
T inflated(const T& x) {
  return x + larger(x, -x) * T(0x1p-52);
}
inline constexpr double underflow = 0x1p-700;

}  // namespace pomgeo::solver
