// SPDX-License-Identifier: GPL-3.0-or-later
// Whatever reads as a model must be written, in both formats, so that it reads back as itself.
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/write/export.hpp>

#include <sstream>

#include "fuzz.hpp"

void pomgeo::fuzz::run(std::string_view text) {
  const auto file = unless_refused([&] { return parse_model(text, "fuzz"); });
  if (!file) return;
  const Pomdp& model = file->for_policies();
  ReadOptions options;
  options.first_observation_from_sensor = true;
  for (const auto writer : {write_json_model, write_pomdp_model}) {
    const auto written = unless_refused([&] {
      std::ostringstream out;
      writer(out, model);
      return out.str();
    });
    if (!written) continue;
    try {
      PomdpData back = parse_model(*written, "written", options).for_policies().data();
      back.description = model.data().description;
      require(back == model.data());
    } catch (const InputError& error) {
      // Written out in full, a model can be larger than its source.
      require(std::string_view(error.what()).find("past the limit") != std::string_view::npos);
    }
  }
}
