// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The commands about families of policies: `policy-model` and `learn`.
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/workflow/context.hpp>
#include <pomgeo/write/describe.hpp>

namespace pomgeo::workflow {

struct Families {
  /// One of `family_names`, or "all".
  std::string kind = "interaction";
  /// By default the size that Section 5 guarantees for `stochasticity`.
  std::optional<Indices> sizes{};
  /// By default the model's bound.
  std::optional<std::size_t> stochasticity{};
  std::optional<Input> support{};
};

struct PolicyModel {
  Families families{};
  /// Decide whether the closure reaches the support of `policy`, or else the support `target`.
  std::optional<Input> policy{};
  std::optional<Input> target{};
  bool neighbourliness = false;
  /// Prove the lower bounds of neighbourliness by search, not by citation.
  bool no_theorem = false;
  double time_limit = 60;
  /// If false, the result has only the answers to the questions above.
  bool dimensions = true;
};
[[nodiscard]] Outcome run(const ModelFile& file, const PolicyModel& request,
                          const Context& context);

struct Learn {
  Families families{};
  /// The context supplies the deadline and the seed.
  LearnOptions options{};
  /// Seconds for the optimum, which is that of the families' support.
  double solve_limit = 10;
};
[[nodiscard]] LearningComparison run(const ModelFile& file, const Learn& request,
                                     const Context& context);

}  // namespace pomgeo::workflow
