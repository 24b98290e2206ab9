// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/bound/trim.hpp"

#include <cmath>

#include "solve/guess/tuning.hpp"

namespace pomgeo::solver {
namespace {

// A block's part of the bound is convex, so it lies below the mixture of its corner values. A
// point where it exceeds `needed` is thus a mixture of corners that do, and of points on the
// segments from those to the other corners.
void enclose_promising(const double* corners, std::span<const double> values, double needed,
                       Doubles& lower, Doubles& upper) {
  const std::size_t size = lower.size();
  for (std::size_t good = 0; good < values.size(); ++good) {
    if (values[good] <= needed) continue;
    for (std::size_t other = 0; other < values.size(); ++other) {
      if (other != good && values[other] > needed) continue;
      // Rounded down: the quotient is negative and rounds up.
      const double share =
          other == good ? 1 : -((values[other] - needed) / (values[good] - values[other]));
      for (std::size_t i = 0; i < size; ++i) {
        const double from = corners[other * size + i];
        const double x = from + share * (corners[good * size + i] - from);
        lower[i] = std::min(lower[i], x);
        upper[i] = std::max(upper[i], x);
      }
    }
  }
}

}  // namespace

double trim(Node& node, const Corners& corners, const Bound<double>& bound, ProvedBound total,
            Cutoff cutoff) {
  const Problem& problem = *node.problem;
  Region& region = node.region;
  thread_local Doubles lower;
  thread_local Doubles upper;
  double largest = 0;
  for (std::size_t b = 0; b < problem.blocks.size(); ++b) {
    const Problem::Block& block = problem.blocks[b];
    // A checker that has to bound a slab by its whole simplex could not close it.
    if (node.tracer.is_recording() && !corners.are_vertices(b)) continue;
    const double needed = -((total.value() - cutoff.level) - bound.block_value(b));
    const std::span values(&bound.corner_values()[corners.first(b)], corners.count(b));
    if (std::ranges::min(values) >= needed) continue;
    lower.assign(block.size, 1);
    upper.assign(block.size, 0);
    enclose_promising(corners.of(b), values, needed, lower, upper);
    for (Index i = 0; i < block.size; ++i) {
      const Index j = block.first + i;
      const double width = region.upper[j] - region.lower[j];
      const auto worthwhile = [&](std::string_view word, const Cut& cut, double loss) {
        if (loss <= tuning::least_trim * width) return false;
        largest = std::max(largest, loss / width);
        node.tracer.cut(word, problem, cut);
        return true;
      };
      // Two steps of the grid cover the rounding in the points.
      const Cut below{j, (std::floor(lower[i] / grid) - 2) * grid};
      const Cut above{j, (std::ceil(upper[i] / grid) + 2) * grid};
      if (worthwhile("trim-below", below, below.at - region.lower[j])) below.keep_above(region);
      if (worthwhile("trim-above", above, region.upper[j] - above.at)) above.keep_below(region);
    }
  }
  return largest;
}

}  // namespace pomgeo::solver
