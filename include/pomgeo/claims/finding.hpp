// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/chain/ortner.hpp>
#include <pomgeo/solve/solve.hpp>

namespace pomgeo {

namespace claims {
class SharedOptimum;
}

enum class Verdict {
  holds,
  fails,
  /// The claim's hypothesis is not met.
  inapplicable,
  /// A limit stopped the check.
  undecided
};

[[nodiscard]] std::string_view name_of(Verdict verdict);

/// What one check of one claim found.
struct Finding {
  Verdict verdict = Verdict::undecided;
  /// One sentence that says what was shown.
  std::string reason;
  Record evidence{};
};

/// The policies of Ortner's theorems. States and actions go by name, or else by index.
struct OrtnerRequest {
  /// If empty, independent ones are picked.
  std::vector<Word> policies{};
  /// If empty, every combination is a target, or `samples` seeded ones if there are too many.
  Combination target{};
  /// By default the first states.
  Names varying{};
  /// What the other states play: one action, or a word over all states or over those others.
  std::optional<std::string> base{};
  std::size_t samples = 8;
};

struct ClaimOptions {
  /// For the claims about a given policy. By default a seeded one.
  std::optional<Policy> policy{};
  /// The policy that Lemma 16 compares with `policy`.
  std::optional<Policy> other_policy{};
  /// Only its rows on the ambiguous observations count. By default uniform.
  std::optional<Policy> theta{};
  OrtnerRequest ortner{};
  /// Lets several claims about one model share a solve. Only the library can make one, so that no
  /// optimum that was found with the help of a theorem can reach the check of that theorem.
  const claims::SharedOptimum* shared_optimum = nullptr;
  Deadline deadline{};
  /// 0 uses every core.
  std::size_t threads = 0;
  std::uint64_t seed = 0;
};

}  // namespace pomgeo
