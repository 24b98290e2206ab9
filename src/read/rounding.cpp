// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/rounding.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "read/numeral.hpp"

namespace pomgeo::read {
namespace {

constexpr long least_rounded_places = 5;

/// An entry that the rules changed: its position in the row, and its new value.
using Changes = SparseRow;

bool is_decimal(Written written) {
  return !written.quoted && written.text.find('/') == std::string_view::npos;
}

bool is_near_one(const Rational& total) { return abs(total - 1) <= Rational(1, 10'000); }

/// The fraction that a decimal of 16 or 17 digits with this value is read as, if it is another.
std::optional<Rational> fraction_behind_double(const Rational& value) {
  if (value.get_den() == 1) return std::nullopt;
  Rational reach(1, 1'000'000'000'000'000);
  if (abs(value) > 1) reach *= abs(value);
  // A wider interval could hold several integers, of which the nearest is meant.
  if (2 * reach > 1) reach = Rational(1, 2);
  Rational fraction = simplest_between(value - reach, value + reach);
  if (fraction == 0 || fraction == value || fraction.get_den() > 1'000'000) return std::nullopt;
  return fraction;
}

std::optional<Rational> printed_double(Written written, const Rational& value) {
  if (written.text.size() < 16 || !is_decimal(written)) return std::nullopt;
  const std::size_t digits = Numeral::parse(written.text).significant_digits();
  return digits == 16 || digits == 17 ? fraction_behind_double(value) : std::nullopt;
}

Rational simplest_positive_near(const Rational& value, long places) {
  const Rational unit = power(10, -places);
  if (value <= unit) return ratio(1, round_up(1 / (value + unit)));
  return simplest_between(value - unit, value + unit);
}

Changes printed_doubles(const WrittenRow& row, const SparseRow& values) {
  Changes changes;
  for (std::size_t i = 0; i < values.size(); ++i)
    if (auto fraction = printed_double(row.entries[i].number, values[i].value))
      changes.push_back({i, std::move(*fraction)});
  return changes;
}

Changes with_rounded_decimals(const WrittenRow& row, const SparseRow& values, Changes changes) {
  std::vector<bool> settled(values.size());
  changes.reserve(values.size());
  for (const SparseEntry& change : changes) settled[change.index] = true;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const long places = Numeral::parse(row.entries[i].number.text).places();
    if (settled[i] || places < least_rounded_places) continue;
    Rational simplest = simplest_positive_near(values[i].value, places);
    if (simplest != values[i].value) changes.push_back({i, std::move(simplest)});
  }
  return changes;
}

Rational sum_after(Rational total, const SparseRow& values, const Changes& changes) {
  for (const SparseEntry& change : changes) total -= values[change.index].value;
  return total + sum(changes);
}

std::string list_changes(const WrittenRow& row, const Changes& changes) {
  constexpr std::size_t most = 4;
  std::vector<std::string> listed;
  for (const auto& [i, value] : changes) {
    std::string change = fmt::format("{} as {}", row.entries[i].number.text, value.get_str());
    if (std::ranges::find(listed, change) != listed.end()) continue;
    if (listed.size() == most)
      return fmt::format("{}, ... ({} entries in all)", fmt::join(listed, ", "), changes.size());
    listed.push_back(std::move(change));
  }
  return fmt::format("{}", fmt::join(listed, ", "));
}

/// A sum near 1 is given by its excess, which leading digits would hide.
std::string sum_as_decimal(const Rational& total) {
  if (!is_near_one(total)) return decimal(total, 20);
  return fmt::format("1 {} {}", total > 1 ? '+' : '-', decimal(abs(total - 1), 6));
}

}  // namespace

bool is_negative_roundoff(Written written) {
  if (!written.text.starts_with('-') || !is_decimal(written)) return false;
  return Numeral::parse(written.text).value() > Rational(-1, 1'000'000);
}

std::string spell_sum(const Rational& total) {
  const std::string fraction = total.get_str();
  if (fraction.size() > 60) return "about " + sum_as_decimal(total);
  return total.get_den() == 1 ? fraction : fmt::format("{} ({})", fraction, sum_as_decimal(total));
}

Rational Rounding::number(Written written, const Place& place, const Subject& subject) {
  Rational value = Numeral::parse(written.text).value();
  const auto fraction = strict_ ? std::nullopt : printed_double(written, value);
  if (!fraction) return value;
  report(place.say(fmt::format("{}: read {} as {}", subject(), written.text, fraction->get_str())));
  return *fraction;
}

Rational Rounding::probability(Written written, const Place& place, const Subject& subject) {
  Rational value = Numeral::parse(written.text).value();
  if (value < 1 && printed_double(written, value) == Rational(1)) return value;
  return number(written, place, subject);
}

SparseRow Rounding::distribution(WrittenRow row, const Subject& subject) {
  std::ranges::sort(row.entries, {}, &WrittenEntry::index);
  drop_negative_roundoff(row, subject);
  SparseRow values;
  values.reserve(row.entries.size());
  for (const auto& [index, number] : row.entries) {
    values.push_back({index, Numeral::parse(number.text).value()});
    if (values.back().value < 0)
      row.place.fail(fmt::format("{} has the negative entry {}", subject(), excerpt(number.text)));
  }
  const Rational written_sum = sum(values);
  Changes changes = strict_ ? Changes() : printed_doubles(row, values);

  // Every change below gives a positive entry a positive value, so the support stays.
  if (const Rational total = sum_after(written_sum, values, changes); total != 1) {
    if (written_sum == 1) return values;
    const bool rounded = !strict_ && is_near_one(total) &&
                         std::ranges::all_of(row.entries, is_decimal, &WrittenEntry::number);
    if (!rounded)
      row.place.fail(fmt::format("{} sums to {}, not 1", subject(), spell_sum(written_sum)));
    changes = with_rounded_decimals(row, values, std::move(changes));
    if (sum_after(written_sum, values, changes) != 1) {
      for (SparseEntry& item : values) item.value /= written_sum;
      report(row.place.say(
          fmt::format("{}: divided by its sum, {}", subject(), sum_as_decimal(written_sum))));
      return values;
    }
  }
  if (!changes.empty())
    report(row.place.say(fmt::format("{}: read {}", subject(), list_changes(row, changes))));
  for (auto& [i, value] : changes) values[i].value.swap(value);
  return values;
}

void Rounding::drop_negative_roundoff(WrittenRow& row, const Subject& subject) {
  if (strict_) return;
  Changes zeros;
  for (std::size_t i = 0; i < row.entries.size(); ++i)
    if (is_negative_roundoff(row.entries[i].number)) zeros.push_back({i, 0});
  if (zeros.empty()) return;
  report(row.place.say(fmt::format("{}: read {}", subject(), list_changes(row, zeros))));
  std::erase_if(row.entries,
                [](const WrittenEntry& item) { return is_negative_roundoff(item.number); });
}

}  // namespace pomgeo::read
