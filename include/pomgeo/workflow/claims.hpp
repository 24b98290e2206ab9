// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The commands that check the papers: `verify`, `ortner`, `closed-form` and `reproduce`.
#include <pomgeo/claims/search.hpp>
#include <pomgeo/workflow/context.hpp>

namespace pomgeo::workflow {

/// An option that the claim would not read is refused.
struct Verify {
  /// A name from `all_claims`, or "all".
  std::string claim{};
  /// For each check. By default 60 seconds, or 10 for "all", or 2 in a search.
  std::optional<double> time_limit{};
  std::optional<Input> policy{};
  std::optional<Input> other_policy{};
  std::optional<Input> theta{};
  OrtnerRequest ortner{};
  /// Replaces `ortner.samples`.
  std::optional<std::size_t> samples{};
  /// For "all": each claim's evidence, which JSON always has.
  bool evidence = false;
};
[[nodiscard]] Outcome run(const ModelFile& file, const Verify& request, const Context& context);
/// The claim "kirchhoff", which needs only a number of states.
[[nodiscard]] Outcome run(std::size_t states, const Verify& request, const Context& context);

/// One claim on seeded random models. The outcome's file is the smallest counterexample.
struct Search {
  Verify check;
  std::size_t count = 100;
  RandomModelOptions family{};
};
[[nodiscard]] Outcome run(const Search& request, const Context& context);

/// Ortner's formula applied to `laws`, or with none, in symbols.
struct Ortner {
  OrtnerRequest words{};
  std::optional<Input> laws{};
};
[[nodiscard]] Outcome run(const Ortner& request, const Context& context);

/// The optimum of a reset chain by the paper's recurrence.
struct ChainOptimum {
  /// For the general solver to confirm it; 0 leaves that out.
  double time_limit = 2;
};
[[nodiscard]] Outcome run(const ModelFile& file, const ChainOptimum& request,
                          const Context& context);

/// Table 1 of Montúfar, Ghazi-Zahedi and Ay: that optimum for each K from 1 to `actions`.
struct ChainTable {
  std::size_t observations = 1;
  std::size_t actions = 3;
  Vector t{};
};
[[nodiscard]] Outcome run(const ChainTable& request, const Context& context);

struct Reproduce {
  /// Keeps the rows whose source holds this text.
  std::string only{};
};
[[nodiscard]] Outcome run(const Reproduce& request, const Context& context);

}  // namespace pomgeo::workflow
