// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/read/law_file.hpp>

#include "read/axis.hpp"

namespace pomgeo {

LawFile parse_laws(std::string_view text, const std::string& source, bool strict) {
  const read::JsonDocument document(text, source);
  const read::Json root = document.root();
  const std::vector<read::JsonMember> rows = root.at("laws").members();
  if (!root.find("format_version")) root.allow_keys({"states", "varying", "laws"});
  if (rows.empty()) root.at("laws").fail("there are no laws");
  const read::Axis states =
      root.find("states")
          ? read::declared_axis("state", root.at("states"))
          : read::Axis("state", numbered(rows.front().value.items().size()), root.place());

  LawFile file{states.names(), {}, {}, {}, {}};
  if (const auto varying = root.find("varying"))
    for (const read::Json& item : varying->items()) file.varying.emplace_back(item.text());
  read::Rounding rounding(strict);
  for (const read::JsonMember& member : rows) {
    read::WrittenRow row{{}, member.value.place()};
    for (const auto& [s, value] : states.parts(member.value))
      if (!value.numeral().is_zero()) row.entries.push_back({s, read::written(value)});
    const auto subject = [&] { return "the law of " + read::excerpt(member.key); };
    file.policies.emplace_back(member.key);
    file.laws.push_back(dense(rounding.distribution(std::move(row), subject), states.size()));
  }
  file.repairs = rounding.take_repairs();
  return file;
}

}  // namespace pomgeo
