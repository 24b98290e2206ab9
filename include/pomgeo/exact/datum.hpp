// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/exact/real.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pomgeo {

using Names = std::vector<std::string>;

class Datum;
struct Field;

/// A mathematical expression, in plain text and in LaTeX's math mode.
struct Expression {
  std::string text;
  std::string latex;
};

using List = std::vector<Datum>;

/// How a list or a record is set for people. Whoever describes a result says which.
enum class Layout {
  /// Each member in turn, under its key or number. A list of scalars runs on.
  outline,
  /// Scalars, each in full beside its name.
  column,
  /// Lists, each on a line.
  lines,
  /// Lists of numbers, aligned.
  matrix,
  /// A row for each record and a column for each key; an outline where that cannot fit.
  table,
  /// Scalars by two names, as a table; a line for each where they need more room.
  grid
};

/// Named values in a fixed order. A key is a snake_case word of ours, or, in a record made by
/// `named`, a user's name for a state, an observation or an action.
class Record {
 public:
  // Field is incomplete here, so these are defaulted out of line.
  Record();
  Record(const Record& other);
  Record(Record&& other) noexcept;
  Record& operator=(const Record& other);
  Record& operator=(Record&& other) noexcept;
  ~Record();

  Record(std::initializer_list<Field> fields);
  /// `headings` are for a grid that is set as lines: its two kinds of name, and its entry.
  [[nodiscard]] static Record named(Layout layout = Layout::column, Names headings = {});

  Record& add(std::string key, Datum value);
  /// Adds `value` under names[place]. Rows that leave names out still give a table in their order.
  Record& add(const Names& names, std::size_t place, Datum value);
  /// Adds every field of `other`.
  Record& append(const Record& other);

  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
  [[nodiscard]] bool keys_are_names() const { return layout_ != Layout::outline; }
  [[nodiscard]] const Names& headings() const { return headings_; }
  /// The `place` with which a field was added, or 0.
  [[nodiscard]] std::size_t place_of(std::size_t field) const {
    return field < places_.size() ? places_[field] : 0;
  }
  /// Null if there is no such key.
  [[nodiscard]] const Datum* find(std::string_view key) const;
  /// @throws std::out_of_range if there is no such key.
  [[nodiscard]] const Datum& at(std::string_view key) const;

 private:
  friend class Datum;

  std::vector<Field> fields_;
  std::vector<std::size_t> places_;
  Layout layout_ = Layout::outline;
  Names headings_;
};

using Table = std::vector<Record>;

/// A tree of exact values: evidence and results in the one form that every writer takes.
/// A double is a measurement or an estimate, never a result.
class Datum {
 public:
  using Variant = std::variant<std::monostate, bool, std::int64_t, double, std::string, Rational,
                               Real, Expression, List, Record>;

  Datum() = default;
  Datum(bool flag) : value_(flag) {}
  template <std::integral Count>
  Datum(Count count) : value_(static_cast<std::int64_t>(count)) {}
  Datum(double estimate) : value_(estimate) {}
  Datum(const char* text) : value_(std::string(text)) {}
  Datum(std::string_view text) : value_(std::string(text)) {}
  Datum(std::string text) : value_(std::move(text)) {}
  Datum(const Integer& number) : value_(Rational(number)) {}
  Datum(Rational number) : value_(std::move(number)) {}
  Datum(Real number) : value_(std::move(number)) {}
  Datum(Expression expression) : value_(std::move(expression)) {}
  Datum(List list) : value_(std::move(list)) {}
  Datum(Record record) : layout_(record.layout_), value_(std::move(record)) {}
  Datum(Table rows)
      : layout_(Layout::table),
        value_(List(std::move_iterator(rows.begin()), std::move_iterator(rows.end()))) {}
  template <class Item>
  Datum(const std::vector<Item>& items, Layout layout = Layout::outline)
      : layout_(layout), value_(List(items.begin(), items.end())) {}

  [[nodiscard]] Layout layout() const { return layout_; }
  [[nodiscard]] const Variant& variant() const { return value_; }
  /// Null unless it holds a T.
  template <class T>
  [[nodiscard]] const T* get_if() const {
    return std::get_if<T>(&value_);
  }
  /// @throws std::bad_variant_access unless it holds a T.
  template <class T>
  [[nodiscard]] const T& as() const {
    return std::get<T>(value_);
  }
  [[nodiscard]] bool is_scalar() const {
    return get_if<List>() == nullptr && get_if<Record>() == nullptr;
  }

 private:
  Layout layout_ = Layout::outline;
  Variant value_;
};

struct Field {
  std::string key;
  Datum value;
};

/// values[i] under names[i].
template <class Item>
[[nodiscard]] Record by_name(const Names& names, const std::vector<Item>& values,
                             Layout layout = Layout::column) {
  Record record = Record::named(layout);
  for (std::size_t i = 0; i < names.size(); ++i) record.add(names[i], values[i]);
  return record;
}

}  // namespace pomgeo
