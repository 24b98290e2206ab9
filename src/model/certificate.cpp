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

}  // namespace pomgeo
