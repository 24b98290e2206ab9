// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/claims/closed_form.hpp>
#include <pomgeo/claims/search.hpp>

namespace pomgeo {

/// `verdict`, `reason` and the evidence.
[[nodiscard]] Record describe(const Finding& finding);
/// The same after the claim's name, with no model.
[[nodiscard]] Record describe(const Claim& claim, const Finding& finding);
/// The same with the criterion, and the states that the claim was checked on.
[[nodiscard]] Record describe(const Claim& claim, const ModelFile& file, const Finding& finding);

/// The findings of `verify_all`, as a table, or each with its evidence.
[[nodiscard]] Record describe(const ModelFile& file, const std::vector<Finding>& findings,
                              bool with_evidence);

[[nodiscard]] Record describe(const Claim& claim, const SearchResult& result);

[[nodiscard]] Record describe(const std::vector<Claim>& claims);

[[nodiscard]] Record describe(const Pomdp& model, const ClosedForm& form);

}  // namespace pomgeo
