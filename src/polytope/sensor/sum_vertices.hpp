// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Which deterministic policies give vertices of G when the sensor's columns are dependent.
#include <pomgeo/exact/sparse.hpp>

#include <mutex>
#include <set>

namespace pomgeo {

/// Observations with proportional columns. Every vertex plays one action on all of them.
struct Summand {
  Indices observations;
  Indices actions;
  /// The sum of their columns, by state.
  SparseRow column;
  /// That column in a basis of independent summands, if it takes part in a dependence.
  SparseRow in_basis{};
  /// False if it is independent of all before it, so that it may play any action.
  bool is_dependent = false;
  /// The basic summands that a dependent one is made of, or the dependent ones that use a basic
  /// one.
  Indices links{};
};

/// A sum of corners is a vertex unless a non-trivial positive combination of the edges that leave
/// them is zero. Exact linear programs decide that, and their answers are kept, up to a limit.
/// No answer changes when the actions are renamed. Safe to call from several threads.
class SumVertices {
 public:
  explicit SumVertices(const std::vector<Summand>& summands)
      : summands_(summands), conflicts_(summands.size()) {}

  /// The actions of the next summand with which `start`, a vertex of the sum so far, stays one.
  [[nodiscard]] Indices extensions(const Indices& start);

 private:
  /// A policy on some summands, with its actions numbered in the order in which they first occur.
  struct Pattern {
    Pattern(Indices places, const Indices& policy);
    [[nodiscard]] bool matches(const Indices& policy, Indices& seen) const;

    Indices summands;
    Indices actions;
  };

  /// The summands up to this one that linear dependences join to it, in increasing order.
  [[nodiscard]] Indices tied_to(std::size_t last) const;
  [[nodiscard]] bool is_vertex(const Indices& policy);
  /// The summands whose edges cancel; none for a vertex.
  [[nodiscard]] Indices cancelling(const Pattern& pattern) const;

  const std::vector<Summand>& summands_;
  std::mutex mutex_;
  /// By their last summand: small patterns that no vertex has.
  std::vector<std::vector<Pattern>> conflicts_;
  /// The actions of a vertex's pattern, and then its length as a policy.
  std::set<Indices> vertices_;
};

}  // namespace pomgeo
