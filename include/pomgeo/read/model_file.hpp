// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/model/pomdp.hpp>

#include <filesystem>
#include <memory>

namespace pomgeo {

struct ReadOptions {
  /// Take every number as written, and refuse any row that does not sum to 1.
  bool strict = false;
  /// In a .pomdp file, observe the first state too, so that no derived model is needed.
  bool first_observation_from_sensor = false;
  /// Replaces the file's discount; 1 is the average reward.
  std::optional<Criterion> criterion;
};

/// The extra state of a derived model, and its observation. Both come last.
inline constexpr std::string_view start_name = "(start)";

/// What a model file holds. For JSON and MDP files all three views are one model.
class ModelFile {
 public:
  explicit ModelFile(Pomdp model, std::vector<std::string> repairs = {});
  /// A .pomdp file whose first action is taken unobserved.
  ModelFile(Pomdp own, Pomdp derived, bool sensor_depends_on_action,
            std::vector<std::string> repairs);

  /// For anything about a policy or its reward: the derived model of a .pomdp file.
  [[nodiscard]] const Pomdp& for_policies() const;
  /// For Xi, J and Ortner's formula: the file's own states, observations and actions. Its sensor
  /// means nothing.
  [[nodiscard]] const Pomdp& for_dynamics() const;
  /// For U, G and their pieces: the file's own states if the sensor ignores the action.
  [[nodiscard]] const Pomdp& for_sensor() const;
  /// For the transition graph: the file's own states, with its sensor only if that ignores the
  /// action.
  [[nodiscard]] Pomdp for_graph() const;

  /// The same file under another criterion; 1 is the average reward.
  [[nodiscard]] ModelFile with_criterion(const Criterion& criterion) const;

  /// Whether a view is the derived model, rather than the file's own states.
  [[nodiscard]] bool is_derived(const Pomdp& view) const { return &view == derived_.get(); }

  /// One line for each number or row that was changed, and for each shape that was interpreted.
  [[nodiscard]] const std::vector<std::string>& repairs() const { return repairs_; }

 private:
  std::shared_ptr<const Pomdp> own_;
  std::shared_ptr<const Pomdp> derived_;
  bool sensor_depends_on_action_ = false;
  std::vector<std::string> repairs_;
};

/// Reads JSON or Cassandra's format. `source` names the text in messages.
/// @throws InputError with the source, the place and the cause.
[[nodiscard]] ModelFile parse_model(std::string_view text, const std::string& source,
                                    const ReadOptions& options = {});

/// The path "-" is standard input.
[[nodiscard]] ModelFile read_model(const std::filesystem::path& path,
                                   const ReadOptions& options = {});

}  // namespace pomgeo
