// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/search.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <tuple>

#include "claims/support.hpp"

namespace pomgeo {
namespace {

constexpr std::size_t most_listed_seeds = 20;
constexpr std::size_t most_shrinking_models = 200;

// Fewer states first, then shorter fractions; the seed makes the order total.
auto size_of_example(const Counterexample& example) {
  const Pomdp& model = example.model;
  std::size_t length = 0;
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    for (const SparseEntry& seen : model.sensor(w)) length += seen.value.get_str().size();
    for (const std::size_t a : model.actions_in(w))
      for (const SparseEntry& next : model.transition(w, a)) length += next.value.get_str().size();
  }
  return std::tuple(model.state_count(), length, example.seed);
}

void record_finding(Counterexample checked, SearchResult& result) {
  const Verdict verdict = checked.finding.verdict;
  --result.tally.at(static_cast<std::size_t>(Verdict::undecided));
  ++result.tally.at(static_cast<std::size_t>(verdict));
  if (verdict == Verdict::undecided) {
    std::vector<std::uint64_t>& seeds = result.undecided_seeds;
    seeds.insert(std::ranges::lower_bound(seeds, checked.seed), checked.seed);
    seeds.resize(std::min(seeds.size(), most_listed_seeds));
  }
  if (verdict == Verdict::fails &&
      (!result.smallest || size_of_example(checked) < size_of_example(*result.smallest)))
    result.smallest = std::move(checked);
}

SearchResult search_family(const Claim& claim, const SearchOptions& options) {
  SearchResult result{options.family, options.count};
  result.tally.at(static_cast<std::size_t>(Verdict::undecided)) = options.count;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t /*worker*/) {
    ClaimOptions each = options.claim;
    each.threads = 1;
    for (std::size_t i = next++; i < options.count && !options.claim.deadline.expired();
         i = next++) {
      Pomdp model = random_model(options.family, options.claim.seed + i);
      each.deadline = options.claim.deadline.within(options.seconds_each);
      Finding finding = verify(claim, model, each);
      const std::scoped_lock lock(mutex);
      record_finding({std::move(model), options.claim.seed + i, std::move(finding)}, result);
    }
  };
  claims::in_parallel(std::max(1U, std::thread::hardware_concurrency()), options.claim.threads,
                      work);
  return result;
}

std::vector<RandomModelOptions> smaller_families(const RandomModelOptions& family) {
  std::vector<RandomModelOptions> families;
  if (family.states > 1) --families.emplace_back(family).states;
  if (family.actions > 2) --families.emplace_back(family).actions;
  if (family.observations > family.observations_per_state)
    --families.emplace_back(family).observations;
  return families;
}

// Steps down to any smaller family in which the claim still fails.
Counterexample shrunk(const Claim& claim, SearchOptions options, Counterexample example) {
  options.count = std::min(options.count, most_shrinking_models);
  for (const RandomModelOptions& family : smaller_families(options.family)) {
    options.family = family;
    if (std::optional<Counterexample> smaller = search_family(claim, options).smallest)
      return shrunk(claim, options, std::move(*smaller));
  }
  return example;
}

}  // namespace

Verdict SearchResult::verdict() const {
  for (const Verdict candidate : {Verdict::fails, Verdict::undecided, Verdict::holds})
    if (with(candidate) > 0) return candidate;
  return Verdict::inapplicable;
}

SearchResult search_counterexamples(const Claim& claim, const SearchOptions& options) {
  if (options.count == 0) throw InputError("a search needs at least one model");
  SearchOptions chosen = options;
  if (claim.criterion == Claim::Needs::discounted && !chosen.family.criterion.is_discounted())
    chosen.family.criterion = Criterion::from_discount(ratio(9, 10));
  SearchResult result = search_family(claim, chosen);
  // Named policies fit only the sizes that were asked for.
  const OrtnerRequest& named = options.claim.ortner;
  if (result.smallest && named.policies.empty() && named.target.empty() && named.varying.empty())
    result.smallest = shrunk(claim, chosen, std::move(*result.smallest));
  return result;
}

}  // namespace pomgeo
