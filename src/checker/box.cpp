// SPDX-License-Identifier: GPL-3.0-or-later
#include "checker/box.hpp"

#include <algorithm>

namespace pomgeo::checker {

Box::Box(const Claim& claim, const Face& face, const std::vector<bool>& reached)
    : max_stochasticity_(claim.max_stochasticity), rows_(face.actions.size()) {
  const Pomdp& model = claim.model;
  for (std::size_t s = 0; s < rows_.size(); ++s) {
    Row& row = rows_[s];
    row.lower = row.upper = Vector(model.action_count());
    row.played.resize(model.action_count());
    for (const std::size_t a : face.actions[s]) row.upper[a] = 1;
    row.limit = action_limit(model, reached, s);
    if (row.limit > 0) seen_.push_back(s);
  }
}

void Box::keep_below(std::size_t s, std::size_t a, const Rational& at) {
  rows_[s].upper[a] = std::min(rows_[s].upper[a], at);
  rows_[s].corners.clear();
  settled_ = false;
}

void Box::keep_above(std::size_t s, std::size_t a, const Rational& at) {
  require(at >= 0, "a cut is below zero");
  rows_[s].lower[a] = std::max(rows_[s].lower[a], at);
  rows_[s].played[a] = true;
  rows_[s].corners.clear();
  settled_ = false;
}

std::size_t Box::Row::played_count() const {
  return std::count(played.begin(), played.end(), true);
}

bool Box::Row::settle_sum() {
  const Rational least = sum(lower);
  const Rational most = sum(upper);
  for (std::size_t a = 0; a < lower.size(); ++a) {
    const Rational needed = 1 - (most - upper[a]);
    upper[a] = std::min<Rational>(upper[a], 1 - (least - lower[a]));
    lower[a] = std::max(lower[a], needed);
    if (lower[a] > 0) played[a] = true;
    if (lower[a] > upper[a] || (played[a] && upper[a] == 0)) return false;
  }
  return true;
}

// For a row that may play `most` actions. Whether that excluded one.
bool Box::Row::exclude_beyond(std::size_t most) {
  const bool full = played_count() == most;
  bool changed = false;
  for (std::size_t a = 0; a < upper.size(); ++a) {
    const bool excluded = (full && !played[a]) || (most == 1 && upper[a] < 1);
    if (upper[a] == 0 || !excluded) continue;
    upper[a] = 0;
    corners.clear();
    changed = true;
  }
  return changed;
}

bool Box::narrow() {
  for (bool changed = true; changed;) {
    std::size_t used = 0;
    for (const std::size_t s : seen_) {
      if (!rows_[s].settle_sum() || rows_[s].played_count() > rows_[s].limit) return false;
      used += std::max<std::size_t>(rows_[s].played_count(), 1) - 1;
    }
    if (max_stochasticity_ && used > *max_stochasticity_) return false;
    changed = false;
    for (const std::size_t s : seen_) {
      Row& row = rows_[s];
      const std::size_t spare =
          max_stochasticity_ ? std::min(*max_stochasticity_ - used, row.limit) : row.limit;
      changed |= row.exclude_beyond(
          std::min(row.limit, std::max<std::size_t>(row.played_count(), 1) + spare));
    }
  }
  return true;
}

// A vertex has every coordinate at an end, but for at most one. Some coordinates before `next`
// are already at their upper ends, and `left` is the probability still to place.
void Box::Row::add_corners(Vector& point, std::size_t next, const Rational& left) {
  if (corners.size() > most_corners) return;
  if (left == 0) return corners.push_back(sparse(point));
  for (std::size_t a = 0; a < point.size(); ++a) {
    const Rational room = upper[a] - point[a];
    if (room == 0 || (room <= left && a < next)) continue;
    const Rational added = std::min(room, left);
    point[a] += added;
    add_corners(point, a + 1, left - added);
    point[a] -= added;
  }
}

// Where the vertices are too many, the simplex above the lower ends stands in: it holds the box.
void Box::Row::find_corners() {
  Vector point = lower;
  const Rational left = 1 - sum(lower);
  add_corners(point, 0, left);
  if (corners.size() <= most_corners) return;
  corners.clear();
  for (std::size_t a = 0; a < point.size(); ++a) {
    point[a] += left;
    if (upper[a] > lower[a]) corners.push_back(sparse(point));
    point[a] -= left;
  }
}

bool Box::settle() {
  if (!settled_ && !empty_) empty_ = !narrow();
  settled_ = true;
  if (empty_) return false;
  for (const std::size_t s : seen_)
    if (rows_[s].corners.empty()) rows_[s].find_corners();
  return true;
}

}  // namespace pomgeo::checker
