// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/model/certificate.hpp>

#include <fmt/format.h>

#include <boost/crc.hpp>

namespace pomgeo {

std::string fingerprint(const Pomdp& model) {
  boost::crc_32_type checksum;
  const auto add = [&](const SparseRow& row) {
    std::string text;
    for (const auto& [index, value] : row) text += fmt::format("{}:{} ", index, value.get_str());
    text += '\n';
    checksum.process_bytes(text.data(), text.size());
  };
  add(sparse({model.discount(), model.sense() == Sense::minimise ? 1 : 0}));
  add(sparse(model.start()));
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    add(model.sensor(w));
    add(sparse(model.data().reward[w]));
    for (const SparseRow& row : model.data().transition[w]) add(row);
  }
  return fmt::format("{:08x}", checksum.checksum());
}

Record describe_class(const Pomdp& model, const std::optional<Support>& support,
                      const std::optional<std::size_t>& max_stochasticity) {
  Record record{{"policy_class",
                 max_stochasticity == 0 ? "memoryless deterministic" : "memoryless stochastic"}};
  if (max_stochasticity) record.add("max_stochasticity", *max_stochasticity);
  if (support) {
    std::vector<Names> allowed(support->size());
    for (std::size_t s = 0; s < allowed.size(); ++s)
      for (const std::size_t a : (*support)[s]) allowed[s].push_back(model.actions()[a]);
    record.add("support", by_name(model.observations(), allowed, Layout::lines));
  }
  return record;
}

}  // namespace pomgeo
