// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// A box of policies within a face.
#include "checker/face.hpp"

namespace pomgeo::checker {

/// The policies with lower <= probability <= upper that play every action marked in `played`,
/// play at most `limit` actions on each observation, and keep to the claim's stochasticity.
class Box {
 public:
  /// Some best policy of the face lies in this box.
  Box(const Claim& claim, const Face& face, const std::vector<bool>& reached);

  /// Keeps the policies with probability at most `at`. `keep_above` keeps all the others, and
  /// those with probability `at` unless that is zero.
  void keep_below(std::size_t s, std::size_t a, const Rational& at);
  void keep_above(std::size_t s, std::size_t a, const Rational& at);

  /// Draws what follows from the sums and the limits, and finds the corners.
  /// False if no policy is left.
  [[nodiscard]] bool settle();

  /// The observations that a reachable state can produce. The others do not matter.
  [[nodiscard]] const Indices& seen() const { return seen_; }
  /// After `settle`: points whose convex hull holds the box's part on an observation.
  [[nodiscard]] const std::vector<SparseRow>& corners(std::size_t s) const {
    return rows_[s].corners;
  }

 private:
  static constexpr std::size_t most_corners = 4096;

  struct Row {
    Vector lower;
    Vector upper;
    std::vector<bool> played;
    std::size_t limit = 0;
    /// Empty when out of date.
    std::vector<SparseRow> corners;

    [[nodiscard]] std::size_t played_count() const;
    [[nodiscard]] bool settle_sum();
    bool exclude_beyond(std::size_t most);
    void find_corners();
    void add_corners(Vector& point, std::size_t next, const Rational& left);
  };

  [[nodiscard]] bool narrow();

  std::optional<std::size_t> max_stochasticity_;
  std::vector<Row> rows_;
  Indices seen_;
  bool settled_ = false;
  bool empty_ = false;
};

}  // namespace pomgeo::checker
