// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/latex.hpp>
#include <pomgeo/write/result.hpp>

#include <ostream>

#include "write/result_formats.hpp"

namespace pomgeo {

void write_result(std::ostream& out, const Record& result, const WriteOptions& options) {
  switch (options.format) {
    case ResultFormat::text:
      return write_text_result(out, result, options.digits);
    case ResultFormat::json:
      return write_json_result(out, result, options.digits);
    case ResultFormat::latex:
      out << latex_opening(options.standalone);
      write_latex_result(out, result, options.digits);
      out << latex_closing(options.standalone);
  }
}

}  // namespace pomgeo
