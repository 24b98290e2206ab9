// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/base/generator.hpp>
#include <pomgeo/model/policy.hpp>

namespace pomgeo::test {

/// 1, 2, ..., count.
std::vector<std::uint64_t> seeds(std::size_t count);

/// Small random objects that favour what breaks code: zeros, ties, cycles and several classes.
class Random : public Generator {
 public:
  using Generator::Generator;

  bool one_in(std::size_t count) { return below(count) == 0; }
  void shuffle(Indices& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }
  /// A small signed fraction.
  Rational number();
  /// Has at most `most` non-zero entries.
  Vector distribution(std::size_t size, std::size_t most = SIZE_MAX);
  /// Below 1.
  Rational discount();
  /// Sparse or dense, with an exact or a noisy sensor, sometimes with unavailable actions.
  Pomdp model(std::size_t states, std::size_t observations, std::size_t actions,
              const Rational& discount = 1);
  Policy policy(const Pomdp& model);
};

}  // namespace pomgeo::test
