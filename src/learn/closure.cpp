// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/exact/linear_program.hpp>
#include <pomgeo/learn/closure.hpp>

#include <algorithm>

#include "learn/coding.hpp"

namespace pomgeo {
namespace {

void require_decidable(const PolicyFamily& family) {
  constexpr std::size_t most = 512;
  if (!family.is_exponential())
    throw InputError("closures are decided only for the interaction and cyclic families");
  if (coding::pair_indices(family).size() > most || family.size > most)
    throw InputError("closures are decided only up to 512 pairs, and up to size 512");
  coding::require_computable(family);
}

/// A value for each allowed pair, as a table [s][a] of coprime integers.
Matrix integer_table(const PolicyFamily& family, const Vector& values) {
  const Integer denominator = common_denominator(values);
  Integer common;
  for (const Rational& value : values) common = gcd(common, Integer(value * denominator));
  Matrix table = zero_matrix(family.face.size(), family.action_count);
  const Indices pairs = coding::pair_indices(family);
  for (std::size_t i = 0; i < pairs.size(); ++i)
    table[pairs[i] / family.action_count][pairs[i] % family.action_count] =
        values[i] * denominator / common;
  return table;
}

/// Finds a non-zero dependence among the pairs with the cheapest set of negative weights.
///
/// Each node requires some weights to be non-negative and has paid for some others to be
/// negative. A cheaper dependence than the node's own must free one of its negative pairs, which
/// gives the children. The problem is NP-hard.
class MissSearch {
 public:
  /// With `first_is_free`, each observation's first negative pair costs nothing.
  MissSearch(const PolicyFamily& family, const Matrix& dependences, bool first_is_free)
      : family_(family),
        pairs_(coding::pair_indices(family)),
        dual_(transposed(dependences)),
        rank_(dependences.size()),
        first_is_free_(first_is_free) {}

  SmallestMiss run(std::size_t known, const MissOptions& options) {
    if (rank_ == 0) return result_;
    deadline_ = options.deadline;
    result_.at_least = options.use_theorem ? known : 0;
    try {
      for (improve(*dependence({})); !result_.decided(); ++result_.at_least)
        if (search({}, {})) break;
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the bounds so far are the answer.
    }
    result_.by_theorem = options.use_theorem && known > 0 && result_.at_least == known;
    return result_;
  }

 private:
  [[nodiscard]] std::size_t cost(const Indices& negative) const {
    if (!first_is_free_) return negative.size();
    std::vector<bool> used(family_.face.size());
    for (const std::size_t i : negative) used[pairs_[i] / family_.action_count] = true;
    return negative.size() - static_cast<std::size_t>(std::count(used.begin(), used.end(), true));
  }

  /// A non-zero dependence that is not negative on `kept`.
  [[nodiscard]] std::optional<Vector> dependence(const Indices& kept) const {
    Matrix rows;
    for (const std::size_t i : kept) rows.push_back(dual_[i]);
    const Matrix vanishing = kernel(rows, rank_);
    if (!vanishing.empty()) return weights(vanishing.front());
    // Stiemke's alternative: either weights of at least 1 cancel these rows, or Farkas's witness
    // has a non-negative product with each of them.
    LinearProgram program{Vector(kept.size()), {}};
    for (const Vector& column : transposed(rows))
      program.constraints.push_back({column, Relation::equal, -sum(column)});
    const LinearSolution solution = maximise(program);
    if (solution.status != LinearSolution::Status::infeasible) return std::nullopt;
    return weights(solution.multipliers);
  }

  [[nodiscard]] Vector weights(const Vector& coordinates) const {
    Vector result;
    for (const Vector& row : dual_) result.push_back(dot(row, coordinates));
    return result;
  }

  /// Keeps the dependence if it is the cheapest so far, and returns its negative pairs.
  Indices improve(const Vector& values) {
    Indices negative;
    for (std::size_t i = 0; i < values.size(); ++i)
      if (values[i] < 0) negative.push_back(i);
    if (!result_.at_most || cost(negative) < *result_.at_most) {
      result_.at_most = cost(negative);
      result_.witness = integer_table(family_, values);
    }
    return negative;
  }

  /// Whether some dependence costs only `at_least`.
  bool search(Indices kept, Indices paid) {
    deadline_.check();
    const std::optional<Vector> found = dependence(kept);
    if (!found) return false;
    const Indices negative = improve(*found);
    if (result_.decided()) return true;
    kept.emplace_back();
    for (const std::size_t i : negative) {
      if (std::ranges::find(paid, i) != paid.end()) continue;
      kept.back() = i;
      if (search(kept, paid)) return true;
      paid.push_back(i);
      if (cost(paid) > result_.at_least) break;
    }
    return false;
  }

  const PolicyFamily& family_;
  Indices pairs_;
  /// The Gale dual: each pair's coordinates in a basis of the dependences.
  Matrix dual_;
  std::size_t rank_;
  bool first_is_free_;
  Deadline deadline_;
  SmallestMiss result_;
};

/// The fewest pairs that the cited theorems allow a non-face to have.
std::size_t cited_non_face_size(const PolicyFamily& family) {
  if (family.kind == FamilyKind::cyclic) return family.size / 2 + 1;
  return std::size_t{1} << std::min(family.size, coding::pair_bits(family));
}

}  // namespace

Reachability reachability(const PolicyFamily& family, const Support& support) {
  require_decidable(family);
  for (std::size_t s = 0; s < support.size(); ++s)
    if (support[s].empty() || !std::ranges::includes(family.face[s], support[s]))
      throw InputError("the policy plays an action outside the family's face");
  const Matrix contrasts = coding::contrasts(family, support);
  LinearProgram program{Vector(contrasts.front().size()), {}};
  program.free_variables = first_indices(program.objective.size());
  Matrix inside;
  for (std::size_t s = 0; s < support.size(); ++s) {
    for (const std::size_t a : family.face[s]) {
      const bool played = std::ranges::binary_search(support[s], a);
      const Vector& row = contrasts[program.constraints.size()];
      program.constraints.push_back(
          {row, played ? Relation::equal : Relation::at_most, played ? 0 : -1});
      if (played) inside.push_back(row);
    }
  }
  LinearSolution solution = maximise(program);
  if (solution.status != LinearSolution::Status::infeasible)
    return {true, rank(inside) == stochasticity(support), solution.point, {}};

  // A contrast is a pair less the first played one, which therefore takes the opposite weight.
  auto first = solution.multipliers.begin();
  for (std::size_t s = 0; s < support.size(); ++s) {
    const Indices& actions = family.face[s];
    first[std::ranges::find(actions, support[s].front()) - actions.begin()] -=
        sum(Vector(first, first + std::ssize(actions)));
    first += std::ssize(actions);
  }
  return {false, false, {}, integer_table(family, solution.multipliers)};
}

SmallestMiss smallest_non_face(const PolicyFamily& family, const MissOptions& options) {
  require_decidable(family);
  Matrix points = coding::statistics(family, true);
  for (Vector& point : points) point.emplace_back(1);
  return MissSearch(family, kernel(transposed(points), points.size()), false)
      .run(cited_non_face_size(family), options);
}

// The closure holds a whole face unless some dependence that sums to 0 on each observation is
// negative only on that face: it blocks the support, or it costs the family a dimension there.
SmallestMiss least_missed_stochasticity(const PolicyFamily& family, const MissOptions& options) {
  require_decidable(family);
  const Indices pairs = coding::pair_indices(family);
  Matrix points = coding::statistics(family);
  for (std::size_t i = 0; i < pairs.size(); ++i)
    for (std::size_t s = 0; s < family.face.size(); ++s)
      points[i].emplace_back(pairs[i] / family.action_count == s ? 1 : 0);
  const std::size_t known = std::max(cited_non_face_size(family), family.face.size());
  return MissSearch(family, kernel(transposed(points), points.size()), true)
      .run(known - family.face.size(), options);
}

}  // namespace pomgeo
