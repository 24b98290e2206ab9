// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Every example, table and claim of both papers, computed afresh from models that are built in.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

struct Reproduced {
  std::string source;
  /// What the paper says, in brief, or a result beyond it that starts with "(Not printed.)".
  std::string printed;
  /// Empty unless the printed statement is known to be wrong.
  std::string correction;
  /// Whether the computation bears the statement out.
  Verdict verdict = Verdict::undecided;
  Record computed;
  /// Then its verdict proves nothing.
  bool is_simulated = false;
};

struct Reproduction {
  std::vector<Reproduced> rows;

  /// Holds if exactly the rows with a correction fail, simulations aside. Undecided if that is open
  /// for some row.
  [[nodiscard]] Verdict verdict() const;
};

/// Uses the deadline, the threads and the seed of `options`. Rows past the deadline are undecided.
/// `only`, if not empty, keeps the rows whose source holds that text.
/// @throws InputError if none does.
[[nodiscard]] Reproduction reproduce(const ClaimOptions& options = {}, std::string_view only = "");

/// With `digits`, each row's numbers are one line of text, so that the rows make a table.
[[nodiscard]] Record describe(const Reproduction& reproduction,
                              std::optional<std::size_t> digits = {});

}  // namespace pomgeo
