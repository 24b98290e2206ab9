// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <atomic>
#include <chrono>
#include <limits>

namespace pomgeo {

/// When a long computation must stop: at a point in time, or once a flag is raised.
/// Cheap to copy and to poll, from any thread. The default never expires.
class Deadline {
 public:
  static constexpr double never = std::numeric_limits<double>::infinity();

  Deadline() = default;
  /// `interrupt`, if given, must outlive the deadline and its copies.
  explicit Deadline(double seconds, const std::atomic<bool>* interrupt = nullptr)
      : end_(now() + seconds), interrupt_(interrupt) {}

  [[nodiscard]] bool interrupted() const { return interrupt_ != nullptr && interrupt_->load(); }
  [[nodiscard]] bool expired() const { return interrupted() || now() >= end_; }
  [[nodiscard]] double seconds_left() const { return interrupted() ? 0 : end_ - now(); }

  /// The earlier of this deadline and `seconds` from now.
  [[nodiscard]] Deadline within(double seconds) const;

  /// @throws Stopped once expired.
  void check() const;

  /// Seconds on a steady clock.
  [[nodiscard]] static double now() {
    using Clock = std::chrono::steady_clock;
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
  }

 private:
  double end_ = never;
  const std::atomic<bool>* interrupt_ = nullptr;
};

}  // namespace pomgeo
