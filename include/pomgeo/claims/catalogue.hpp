// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Every claim that `verify` checks.
#include <pomgeo/claims/finding.hpp>
#include <pomgeo/read/model_file.hpp>

namespace pomgeo {

struct Claim {
  enum class View { policies, dynamics, sensor };
  enum class Needs { none, either, average, discounted };

  std::string_view name;
  std::string_view source;
  std::string_view statement;
  View view = View::policies;
  Needs criterion = Needs::either;
  Finding (*check)(const Pomdp&, const ClaimOptions&) = nullptr;
  /// The parts of ClaimOptions that it reads: "policy", "other-policy", "theta" or "policies".
  std::vector<std::string_view> inputs{};
  /// Something that a model may simply lack, rather than a theorem.
  bool is_property = false;

  [[nodiscard]] const Pomdp& view_of(const ModelFile& file) const;
};

[[nodiscard]] const std::vector<Claim>& all_claims();

/// @throws InputError, with the names, if there is no such claim.
[[nodiscard]] const Claim& claim_named(std::string_view name);

/// Undecided at the deadline.
[[nodiscard]] Finding verify(const Claim& claim, const Pomdp& model,
                             const ClaimOptions& options = {});

/// One finding for each of `all_claims`, each within `seconds` and all within `options.deadline`.
[[nodiscard]] std::vector<Finding> verify_all(const ModelFile& file, double seconds,
                                              const ClaimOptions& options = {});

/// Of the findings of `verify_all`: fails if a theorem does, else undecided if one is, else holds.
[[nodiscard]] Verdict overall_verdict(const std::vector<Finding>& findings);

}  // namespace pomgeo
