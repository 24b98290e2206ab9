// SPDX-License-Identifier: GPL-3.0-or-later
#include "read/formats.hpp"

namespace pomgeo::read {

ModelFile parse_cassandra_model(std::string_view, const std::string& source, const ReadOptions&) {
  Place{source}.fail("a model file is JSON");
}

}  // namespace pomgeo::read
