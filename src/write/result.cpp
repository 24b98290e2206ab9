// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/result.hpp>

#include "write/result_formats.hpp"

namespace pomgeo {

void write_result(std::ostream& out, const Record& result, const WriteOptions& options) {
  switch (options.format) {
    case ResultFormat::text:
      return write_text_result(out, result, options.digits);
    case ResultFormat::json:
      return write_json_result(out, result, options.digits);
    case ResultFormat::latex:
      return write_latex_result(out, result, options);
  }
}

}  // namespace pomgeo
