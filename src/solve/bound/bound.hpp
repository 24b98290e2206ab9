// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The one inequality behind every floating-point bound; docs/proofs.md proves it.
// Everything here must run under `Rounding(FE_UPWARD)`.
#include <algorithm>

#include "solve/bound/proved.hpp"
#include "solve/face/potential.hpp"

namespace pomgeo::solver {

template <class T>
class Bound {
 public:
  Bound(const Problem& problem, const Corners& corners)
      : values(problem),
        problem_(problem),
        corners_(corners),
        residual_(problem.state_count()),
        advantage_(problem.model->action_count()),
        best_corner_(problem.pairs.size()),
        block_value_(problem.blocks.size()) {}

  /// Sets each baseline to what `choice` (as in Elimination::factor) earns under the last bias.
  void set_baselines(Potential<T>& potential, const auto& choice) const {
    for (std::size_t p = 0; p < problem_.pairs.size(); ++p) {
      const Problem::Pair& pair = problem_.pairs[p];
      T total = 0;
      for (Index i = 0; i < problem_.blocks[pair.block].size; ++i)
        total += values(pair, i) * T(choice(pair, i));
      potential.baseline[p] = total;
    }
  }

  /// No policy with these corners and occupancies exceeds the result, which is the sum of a
  /// constant and of the largest corner value of each block. Follows `values.set_above`.
  Proved<T> evaluate(Potential<T>& potential, const Occupancy& occupancy) {
    const Problem& problem = problem_;
    potential.gain = clamped(potential.gain);
    for (std::size_t w = 0; w < residual_.size(); ++w)
      residual_[w] = -potential.bias[w] - potential.gain;
    corner_value_.assign(corners_.total(), T(0));
    T total = potential.gain + T(underflow);
    for (std::size_t b = 0; b < problem.blocks.size(); ++b) {
      const Problem::Block& block = problem.blocks[b];
      for (Index p = block.first_pair; p < block.end_pair; ++p) {
        const T baseline = potential.baseline[p] = clamped(potential.baseline[p]);
        residual_[problem.pairs[p].state] += T(problem.pairs[p].weight) * inflated(baseline);
        add_pair(p, baseline, occupancy);
      }
      T best = -infinity;
      for (Index c = corners_.first(b); c < corners_.first(b + 1); ++c)
        best = larger(best, corner_value_[c]);
      total += block_value_[b] = best;
    }
    T rest = 0;
    for (std::size_t w = 0; w < residual_.size(); ++w)
      rest += T(problem.restart[w]) * values.inflated_bias[w] +
              larger(T(occupancy.lower[w]) * residual_[w], T(occupancy.upper[w]) * residual_[w]);
    Proved<T> result;
    result.value_ = total + rest;
    return result;
  }

  /// After `evaluate`: by the corner's number.
  [[nodiscard]] const std::vector<T>& corner_values() const { return corner_value_; }
  [[nodiscard]] const T& block_value(std::size_t block) const { return block_value_[block]; }
  /// After `evaluate`: the corner of its block that a pair would choose for itself.
  [[nodiscard]] const T& best_corner(std::size_t pair) const { return best_corner_[pair]; }

  ActionValues<T> values;

 private:
  void add_pair(Index p, const T& baseline, const Occupancy& occupancy) {
    switch (const Index size = problem_.blocks[problem_.pairs[p].block].size) {
      case 2:
        return add_pair(p, baseline, occupancy, std::integral_constant<Index, 2>{});
      case 3:
        return add_pair(p, baseline, occupancy, std::integral_constant<Index, 3>{});
      case 4:
        return add_pair(p, baseline, occupancy, std::integral_constant<Index, 4>{});
      default:
        return add_pair(p, baseline, occupancy, size);
    }
  }

  // A `size` that is known at compile time lets the inner loop unroll.
  void add_pair(Index p, const T& baseline, const Occupancy& occupancy, auto size) {
    const Problem::Pair& pair = problem_.pairs[p];
    T* __restrict advantage = advantage_.data();
    for (Index i = 0; i < size; ++i) advantage[i] = values(pair, i) - baseline;
    const T least = occupancy.least(pair);
    const T most = occupancy.most(pair);
    const double* corner = corners_.of(pair.block);
    T* __restrict value = &corner_value_[corners_.first(pair.block)];
    T best = -infinity;
    T choice = 0;
    T number = 0;
    for (Index c = 0, count = corners_.count(pair.block); c < count; ++c, corner += size) {
      T excess = T(corner[0]) * advantage[0];
      for (Index i = 1; i < size; ++i) excess += T(corner[i]) * advantage[i];
      value[c] += larger(least * excess, most * excess);
      choice = if_above(excess, best, number, choice);
      best = larger(excess, best);
      number += T(1);
    }
    best_corner_[p] = choice;
  }

  const Problem& problem_;
  const Corners& corners_;
  std::vector<T> residual_;
  std::vector<T> advantage_;
  std::vector<T> best_corner_;
  std::vector<T> block_value_;
  std::vector<T> corner_value_;
};

}  // namespace pomgeo::solver
