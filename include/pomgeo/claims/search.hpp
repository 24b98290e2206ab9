// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The hunt for counterexamples among seeded random models.
#include <pomgeo/claims/catalogue.hpp>
#include <pomgeo/model/families.hpp>

#include <array>

namespace pomgeo {

struct SearchOptions {
  std::size_t count = 100;
  /// A claim about discounted models gets the discount 9/10 if this has none.
  RandomModelOptions family{};
  double seconds_each = 2;
  /// Model i has the seed `claim.seed + i`. Each check gets one of `claim.threads`.
  ClaimOptions claim{};
};

struct Counterexample {
  Pomdp model;
  std::uint64_t seed = 0;
  Finding finding;
};

struct SearchResult {
  RandomModelOptions family;
  std::size_t count = 0;
  /// By verdict. Models that the deadline left unchecked are undecided.
  std::array<std::size_t, 4> tally{};
  /// The first few.
  std::vector<std::uint64_t> undecided_seeds{};
  /// After a failure, smaller sizes are searched too. They do not enter the tally.
  std::optional<Counterexample> smallest{};

  [[nodiscard]] std::size_t with(Verdict verdict) const {
    return tally.at(static_cast<std::size_t>(verdict));
  }
  /// The first that occurs of fails, undecided, holds and inapplicable.
  [[nodiscard]] Verdict verdict() const;
};

[[nodiscard]] SearchResult search_counterexamples(const Claim& claim, const SearchOptions& options);

}  // namespace pomgeo
