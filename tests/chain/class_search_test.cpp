// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/class_search.hpp>
#include <pomgeo/chain/evaluate.hpp>

#include <doctest/doctest.h>

#include <algorithm>

#include "support/random.hpp"

namespace pomgeo {
namespace {

std::size_t classes_among(const Pomdp& model, const Support& face, const Indices& states) {
  return std::ranges::count_if(recurrent_classes(graph_of(model, face)), [&](const auto& found) {
    return std::ranges::binary_search(states, found.states.front());
  });
}

// Tries every deterministic choice from observation s on.
std::size_t most_classes_among(const Pomdp& model, Support face, const Indices& states,
                               std::size_t s = 0) {
  if (s == face.size()) return classes_among(model, face, states);
  std::size_t most = 0;
  for (const std::size_t a : Indices(face[s])) {
    face[s] = {a};
    most = std::max(most, most_classes_among(model, face, states, s + 1));
  }
  return most;
}

// Few successors, so that chains often have several classes and often split.
Pomdp thin_model(test::Random& random) {
  PomdpData data = random.model(random.between(2, 8), random.between(1, 4), 2).data();
  for (std::vector<SparseRow>& rows : data.transition)
    for (SparseRow& row : rows)
      if (!row.empty()) row = sparse(random.distribution(data.states.size(), 2));
  return Pomdp(std::move(data));
}

TEST_CASE("the search for an extra class agrees with trying every deterministic policy") {
  std::size_t split = 0;
  std::size_t branched = 0;
  std::size_t several_kept = 0;
  for (const auto seed : test::seeds(1000)) {
    CAPTURE(seed);
    test::Random random{seed};
    const Pomdp model = thin_model(random);
    const Support face = random.one_in(3) ? support_of(random.policy(model)) : full_support(model);
    const Indices states = reachable(graph_of(model, face), support_of(sparse(model.start())));
    const std::size_t given = classes_among(model, face, states);
    const ClassSearch search = find_extra_class(model, face, states, SIZE_MAX);
    REQUIRE(search.none_exists == (most_classes_among(model, face, states) == given));
    REQUIRE(search.witness.has_value() != search.none_exists);
    if (search.witness) {
      const Support played = support_of(deterministic_policy(model, *search.witness));
      REQUIRE(std::ranges::equal(face, played, std::ranges::includes));
      REQUIRE(classes_among(model, played, states) > given);
      REQUIRE_FALSE(find_extra_class(model, face, states, 1).none_exists);
    }
    split += search.witness ? 1 : 0;
    branched += search.none_exists && search.cases > 1 ? 1 : 0;
    several_kept += search.none_exists && given > 1 ? 1 : 0;
  }
  CHECK(std::min({split, branched, several_kept}) > 5);
}

}  // namespace
}  // namespace pomgeo
