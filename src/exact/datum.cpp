// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/exact/datum.hpp>

#include <algorithm>
#include <stdexcept>

namespace pomgeo {

Record::Record() = default;
Record::Record(const Record& other) = default;
Record::Record(Record&& other) noexcept = default;
Record& Record::operator=(const Record& other) = default;
Record& Record::operator=(Record&& other) noexcept = default;
Record::~Record() = default;

Record::Record(std::initializer_list<Field> fields) : fields_(fields) {}

Record Record::named(Layout layout, Names headings) {
  Record record;
  record.layout_ = layout;
  record.headings_ = std::move(headings);
  return record;
}

Record& Record::add(std::string key, Datum value) {
  fields_.push_back({std::move(key), std::move(value)});
  return *this;
}

Record& Record::add(const Names& names, std::size_t place, Datum value) {
  places_.resize(fields_.size());
  places_.push_back(place);
  return add(names[place], std::move(value));
}

Record& Record::append(const Record& other) {
  fields_.insert(fields_.end(), other.fields_.begin(), other.fields_.end());
  return *this;
}

const Datum* Record::find(std::string_view key) const {
  const auto found = std::ranges::find(fields_, key, &Field::key);
  return found == fields_.end() ? nullptr : &found->value;
}

const Datum& Record::at(std::string_view key) const {
  const Datum* found = find(key);
  if (found == nullptr) throw std::out_of_range("no field " + std::string(key));
  return *found;
}

}  // namespace pomgeo
