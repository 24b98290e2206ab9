// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/learn/closure.hpp>
#include <pomgeo/model/families.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <tuple>

#include "learn/coding.hpp"
#include "support/random.hpp"

namespace pomgeo {
namespace {

PolicyFamily full_family(FamilyKind kind, std::size_t size, std::size_t observations,
                         std::size_t actions) {
  return policy_family(reset_chain(observations, actions), kind, size);
}

/// Every face of the policy polytope.
std::vector<Support> all_faces(std::size_t observations, std::size_t actions) {
  std::vector<Support> faces;
  const Support subsets(observations, Indices((1U << actions) - 1));
  Indices choice(observations);
  do {
    Support& face = faces.emplace_back(observations);
    for (std::size_t s = 0; s < observations; ++s)
      for (std::size_t a = 0; a < actions; ++a)
        if (((choice[s] + 1) >> a & 1U) != 0) face[s].push_back(a);
  } while (next_choice(choice, subsets));
  return faces;
}

void require_cancels(const Matrix& weights, const Matrix& statistics) {
  Vector flat;
  for (const Vector& row : weights) flat.insert(flat.end(), row.begin(), row.end());
  REQUIRE(dot(flat, flat) > 0);
  REQUIRE(sum(flat) == 0);
  for (const Vector& statistic : transposed(statistics)) REQUIRE(dot(statistic, flat) == 0);
}

void require_witness(const PolicyFamily& family, const Support& face, const Reachability& found) {
  const Matrix statistics = coding::statistics(family);
  Rational outside;
  for (std::size_t s = 0; s < face.size(); ++s) {
    const auto score = [&](std::size_t a) {
      return dot(statistics[s * family.action_count + a], found.direction);
    };
    for (const std::size_t a : family.face[s]) {
      const bool played = std::ranges::binary_search(face[s], a);
      if (found.reachable && played) REQUIRE(score(a) == score(face[s][0]));
      if (found.reachable && !played) REQUIRE(score(a) < score(face[s][0]));
      if (found.reachable || played) continue;
      REQUIRE(found.obstruction[s][a] >= 0);
      outside += found.obstruction[s][a];
    }
    if (!found.reachable) REQUIRE(sum(found.obstruction[s]) == 0);
  }
  if (found.reachable) return;
  REQUIRE(outside > 0);
  require_cancels(found.obstruction, statistics);
}

}  // namespace

TEST_CASE("the k-interaction families of the maze have the dimensions of Section 6") {
  const Pomdp maze = reconstructed_maze();
  const Indices dimensions{2, 11, 23, 29, 30};
  for (std::size_t k = 1; k <= 5; ++k)
    CHECK(dimension_of(policy_family(maze, FamilyKind::interaction, k)).at_least ==
          dimensions[k - 1]);
}

TEST_CASE("the guaranteed sizes of the maze follow Section 5") {
  const Pomdp maze = reconstructed_maze();
  const auto counted = [&maze](FamilyKind kind) {
    return published_parameter_count(guaranteed_family(maze, kind, maze.stochasticity_bound()));
  };
  CHECK(counted(FamilyKind::interaction) == 6 + 15 + 20 + 15 + 6);
  CHECK(counted(FamilyKind::cyclic) == 32);
  CHECK(counted(FamilyKind::interaction_mixture) == 20 + 190 + 1140);
  CHECK(counted(FamilyKind::cyclic_mixture) == 14);
  CHECK(counted(FamilyKind::boltzmann) == 15 * 6 + 2);
  CHECK(parameter_count(guaranteed_family(maze, FamilyKind::boltzmann, 6)) == 15 * 7 + 2);
}

TEST_CASE("a cyclic family's dimension is the rank of its statistics") {
  for (std::size_t d = 0; d < 10; ++d) {
    const PolicyFamily family = full_family(FamilyKind::cyclic, d, 3, 3);
    CHECK(dimension_of(family).at_least == rank(coding::contrasts(family, family.face)));
  }
}

TEST_CASE("each answer about a support has a valid witness, and the search finds the least miss") {
  for (const auto& [kind, size] :
       {std::pair(FamilyKind::interaction, 1), std::pair(FamilyKind::interaction, 2),
        std::pair(FamilyKind::interaction, 4), std::pair(FamilyKind::cyclic, 2),
        std::pair(FamilyKind::cyclic, 4), std::pair(FamilyKind::cyclic, 5)}) {
    CAPTURE(size);
    const PolicyFamily family = full_family(kind, size, 3, 3);
    std::optional<std::size_t> least;
    for (const Support& face : all_faces(3, 3)) {
      const Reachability found = reachability(family, face);
      require_witness(family, face, found);
      if (!found.whole_face) least = std::min(least.value_or(SIZE_MAX), stochasticity(face));
    }
    for (const bool cited : {false, true}) {
      const SmallestMiss missed = least_missed_stochasticity(family, {cited, {}});
      CHECK(missed.decided());
      CHECK(missed.at_most == least);
    }
  }
}

TEST_CASE("a search that cites nothing finds the known neighbourliness") {
  for (const auto& [kind, size, smallest] :
       {std::tuple(FamilyKind::interaction, 1, 2), std::tuple(FamilyKind::interaction, 2, 4),
        std::tuple(FamilyKind::interaction, 3, 8), std::tuple(FamilyKind::cyclic, 4, 3),
        std::tuple(FamilyKind::cyclic, 7, 4)}) {
    const PolicyFamily family = full_family(kind, size, 4, 4);
    const SmallestMiss found = smallest_non_face(family, {false, {}});
    CHECK(found.at_least == smallest);
    CHECK(found.at_most == smallest);
    CHECK_FALSE(found.by_theorem);
    require_cancels(found.witness, coding::statistics(family, true));
  }
  const PolicyFamily hurried = full_family(FamilyKind::cyclic, 8, 4, 4);
  CHECK_FALSE(smallest_non_face(hurried, {false, Deadline(0)}).decided());
  CHECK_THROWS_AS((void)smallest_non_face(full_family(FamilyKind::boltzmann, 1, 2, 2)), InputError);
}

}  // namespace pomgeo
