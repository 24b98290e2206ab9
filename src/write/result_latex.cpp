// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/latex.hpp>

#include <ostream>

#include "write/layout.hpp"
#include "write/result_formats.hpp"

namespace pomgeo {
namespace {

void write_latex_block(std::ostream& out, const layout::Block& block) {
  out << "\\paragraph{" << latex_text(block.label) << "}\n";
  for (const layout::Row& row : block.rows) {
    for (const layout::Phrase& cell : row) {
      for (const layout::Span& span : cell)
        out << (span.latex.empty() ? latex_text(span.text) : "$" + span.latex + "$");
      out << "\\quad ";
    }
    out << "\\par\n";
  }
  for (const layout::Block& child : block.children) write_latex_block(out, child);
}

}  // namespace

std::string_view latex_opening(bool standalone) {
  if (!standalone) return "% Needs \\usepackage{amsmath,array,booktabs,graphicx,longtable}\n";
  return "\\documentclass{article}\n"
         "\\usepackage[T1]{fontenc}\n"
         "\\usepackage[margin=2cm]{geometry}\n"
         "\\usepackage{amsmath,array,booktabs,graphicx,longtable}\n"
         "\\begin{document}\n";
}

std::string_view latex_closing(bool standalone) { return standalone ? "\\end{document}\n" : ""; }

void write_latex_result(std::ostream& out, const Record& result, std::size_t digits) {
  for (const layout::Block& block : layout::arrange(result, digits, 80).blocks)
    write_latex_block(out, block);
}

}  // namespace pomgeo
