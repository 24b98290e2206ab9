// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/guess/advice.hpp"

#include <cmath>

namespace pomgeo::solver {
namespace {

// How far a variable can move the bound. In each state its action is worth more or less than the
// others. That counts as far as the state's occupancy is in doubt, and as far as the state plays
// the action differently from the rest in the relaxation.
double score_of(const Node& node, const Problem::Block& block, Index i, const Bound<double>& values,
                const PotentialSearch& relaxation, double excess) {
  const auto width = [&](Index k) {
    return node.region.upper[block.first + k] - node.region.lower[block.first + k];
  };
  double score = 0;
  for (Index p = block.first_pair; p < block.end_pair; ++p) {
    const Problem::Pair& pair = node.problem->pairs[p];
    const double* flow = &relaxation.flow()[pair.first_slot];
    double typical = 0;
    double widths = 0;
    double visits = 0;
    for (Index k = 0; k < block.size; ++k) {
      typical += width(k) * values.action_value(pair, k);
      widths += width(k);
      visits += flow[k];
    }
    const double worth = std::abs(values.action_value(pair, i) - typical / widths);
    const double doubt = node.occupancy.most(pair) - node.occupancy.least(pair);
    const double dissent =
        std::abs(flow[i] - visits * relaxation.relaxed_policy()[block.first + i]);
    score +=
        width(i) * (0.4 * doubt + 0.5 * visits) * (worth + 0.03 * excess) + 8 * dissent * worth;
  }
  return std::isnan(score) ? 0 : score;
}

}  // namespace

std::optional<Cut> choose_cut(const Node& node, const Bound<double>& values,
                              const PotentialSearch& relaxation, double excess) {
  const Region& region = node.region;
  std::optional<Cut> best;
  double best_score = -1;
  for (const Problem::Block& block : node.problem->blocks) {
    const bool too_many = region.exceeds_limit(*node.problem, block);
    for (Index i = 0, j = block.first; i < block.size; ++i, ++j) {
      const double width = region.upper[j] - region.lower[j];
      const bool by_support = too_many && region.played[j] == 0 && width > 0;
      if (width < thinnest_cut && !by_support) continue;
      // Cutting a deterministic observation settles it for good.
      const double score =
          (block.limit == 1 ? 2 : 1) * score_of(node, block, i, values, relaxation, excess);
      if (score <= best_score) continue;
      best_score = score;
      // Halfway between the middle and what the relaxation plays.
      const double played =
          std::min(larger(relaxation.relaxed_policy()[j], region.lower[j]), region.upper[j]);
      const double at = (region.lower[j] + width / 2 + played) / 2;
      best = Cut{j, by_support ? 0 : std::floor(at / grid) * grid};
    }
  }
  return best;
}

}  // namespace pomgeo::solver
