// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The writers behind write_result.
#include <pomgeo/write/result.hpp>

namespace pomgeo {

void write_text_result(std::ostream& out, const Record& result, std::size_t digits);
void write_json_result(std::ostream& out, const Record& result, std::size_t digits);
void write_latex_result(std::ostream& out, const Record& result, const WriteOptions& options);

}  // namespace pomgeo
