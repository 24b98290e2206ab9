// SPDX-License-Identifier: GPL-3.0-or-later
// A certificate that is accepted has a policy that reaches its value, so its bound is no lower.
#include <pomgeo/checker/checker.hpp>
#include <pomgeo/read/model_file.hpp>

#include "fuzz.hpp"

void pomgeo::fuzz::run(std::string_view text) {
  static const std::vector<ModelFile> files = [] {
    std::vector<ModelFile> all;
    for (const auto& file : std::filesystem::directory_iterator(POMGEO_DATA_DIR))
      all.push_back(read_model(file.path()));
    return all;
  }();
  static const Names prints = [] {
    Names all;
    for (const ModelFile& file : files) all.push_back(fingerprint(file.for_policies()));
    return all;
  }();
  std::size_t chosen = files.size() - 1;
  while (chosen > 0 && text.find(prints[chosen]) == std::string_view::npos) --chosen;
  const Pomdp& model = files[chosen].for_policies();
  try {
    if (const auto proof = unless_refused([&] { return parse_certificate(text, "fuzz", model); })) {
      check_certificate(model, *proof);
      require(proof->value <= proof->bound);
    }
  } catch (const Rejected&) {  // NOLINT(bugprone-empty-catch): the usual outcome.
  }
}
