// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/limits.hpp>
#include <pomgeo/read/model_file.hpp>

#include <fmt/format.h>

#include "read/formats.hpp"

namespace pomgeo {

Rational read::read_discount(Written discount, const Place& place, Rounding& rounding) {
  Rational value =
      place.blame([&] { return rounding.number(discount, place, [] { return "the discount"; }); });
  if (value < 0 || value > 1)
    place.fail("the discount " + excerpt(discount.text) + " is not between 0 and 1");
  return value;
}

void read::EntryBudget::spend(std::size_t entries, const Place& place) {
  spent_ += entries;
  if (is_overspent())
    place.fail(fmt::format("the model reaches {} entries, which is past the limit of {}", spent_,
                           limits::entries));
}

ModelFile::ModelFile(Pomdp model, std::vector<std::string> repairs)
    : own_(std::make_shared<const Pomdp>(std::move(model))), repairs_(std::move(repairs)) {}

ModelFile::ModelFile(Pomdp own, Pomdp derived, bool sensor_depends_on_action,
                     std::vector<std::string> repairs)
    : own_(std::make_shared<const Pomdp>(std::move(own))),
      derived_(std::make_shared<const Pomdp>(std::move(derived))),
      sensor_depends_on_action_(sensor_depends_on_action),
      repairs_(std::move(repairs)) {}

const Pomdp& ModelFile::for_policies() const { return derived_ ? *derived_ : *own_; }
const Pomdp& ModelFile::for_dynamics() const { return *own_; }
const Pomdp& ModelFile::for_sensor() const { return sensor_depends_on_action_ ? *derived_ : *own_; }

ModelFile ModelFile::with_discount(const Rational& discount) const {
  ModelFile changed = *this;
  changed.own_ = std::make_shared<const Pomdp>(own_->with_discount(discount));
  if (derived_) changed.derived_ = std::make_shared<const Pomdp>(derived_->with_discount(discount));
  return changed;
}

ModelFile parse_model(std::string_view text, const std::string& source,
                      const ReadOptions& options) {
  text = read::checked_text(text, source);
  const char first = text[text.find_first_not_of(" \t\r\n")];
  return first == '{' || first == '[' ? read::parse_json_model(text, source, options)
                                      : read::parse_cassandra_model(text, source, options);
}

ModelFile read_model(const std::filesystem::path& path, const ReadOptions& options) {
  return parse_model(read::file_text(path), read::source_name(path), options);
}

}  // namespace pomgeo
