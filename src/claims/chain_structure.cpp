// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/chain/class_search.hpp>
#include <pomgeo/chain/describe.hpp>
#include <pomgeo/claims/chain_structure.hpp>

namespace pomgeo {
namespace {

ClassSearch find_second_class(const Pomdp& model, std::size_t most_steps,
                              const Deadline& deadline) {
  deadline.check();
  const Support whole = full_support(model);
  if (recurrent_classes(graph_of(model, whole)).size() > 1) {
    Indices any;
    for (const Indices& actions : whole) any.push_back(actions.front());
    return {any};
  }
  return find_extra_class(model, whole, first_indices(model.state_count()), most_steps, deadline);
}

Finding chain_finding(const Pomdp& model, const ClassSearch& search, const char* if_holds,
                      const char* if_fails) {
  if (search.none_exists) return {Verdict::holds, if_holds, {{"cases_searched", search.cases}}};
  const Policy policy = deterministic_policy(model, search.witness.value());
  const auto classes = recurrent_classes(graph_of(model, support_of(policy)));
  return {Verdict::fails,
          if_fails,
          {{"policy", describe_policy(model, policy)},
           {"recurrent_classes", describe_classes(model, classes)}}};
}

}  // namespace

Finding check_irreducible(const Pomdp& model, const ClaimOptions& options) {
  return chain_finding(model, find_reducible_chain(model, options.deadline),
                       "Under every policy, every state reaches every other.",
                       "This policy has a recurrent class that misses some state.");
}

Finding check_unichain(const Pomdp& model, const ClaimOptions& options) {
  return chain_finding(model, find_second_class(model, SIZE_MAX, options.deadline),
                       "Every policy has one recurrent class.",
                       "This policy has several recurrent classes.");
}

Verdict unichain_hypothesis(const Pomdp& model, const Deadline& deadline) {
  constexpr std::size_t most_steps = 20'000'000;
  const ClassSearch search = find_second_class(model, most_steps, deadline);
  if (search.none_exists) return Verdict::holds;
  return search.witness ? Verdict::fails : Verdict::undecided;
}

}  // namespace pomgeo
