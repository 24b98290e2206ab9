// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The rows of `reproduce`, before they are computed.
#include <pomgeo/claims/finding.hpp>

#include <functional>

namespace pomgeo::study {

struct Outcome {
  /// Whether the computation agrees with the statement.
  bool agrees = false;
  Record computed;
};

struct PaperItem {
  std::string source;
  std::string printed;
  /// Throws Stopped if it cannot decide.
  std::function<Outcome(const ClaimOptions&)> compute;
  std::string correction{};
  bool is_simulated = false;
};
using PaperItems = std::vector<PaperItem>;

[[nodiscard]] PaperItems example_items();
[[nodiscard]] PaperItems theorem_items();
[[nodiscard]] PaperItems geometry_items();
[[nodiscard]] PaperItems reset_chain_items();
[[nodiscard]] PaperItems policy_model_items();
[[nodiscard]] PaperItems ortner_items();

/// The text of data/NAME.json when the library was built, or empty if there was none.
[[nodiscard]] std::string_view embedded_model(std::string_view name);
[[nodiscard]] Pomdp witness(std::string_view name);

/// @throws Stopped unless the optimum is proved.
[[nodiscard]] Solution proved_optimum(const Pomdp& model, const ClaimOptions& options,
                                      std::optional<std::size_t> max_stochasticity = {});

/// Whether the claim holds, with those parts of the evidence that `keys` name.
/// @throws Stopped if it is undecided.
[[nodiscard]] Outcome outcome_of(const Finding& finding,
                                 std::initializer_list<std::string_view> keys);

[[nodiscard]] bool equals(const Real& x, const Rational& y);

}  // namespace pomgeo::study
