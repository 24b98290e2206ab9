// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/escape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <span>

#include "write/render/layout.hpp"

namespace pomgeo {
namespace {

using layout::Block;
using layout::Phrase;
using layout::Row;

/// A table of more rows may break across pages, which a two-column page does not allow.
constexpr std::size_t most_rows_unbroken = 20;
/// A cell cannot break across pages, so a table with a longer one is set as a list.
constexpr std::size_t longest_latex_cell = 400;

/// Words, with a place to break in each long run of letters.
std::string breakable_words(std::string_view text) {
  std::string result;
  std::size_t start = 0;
  for (std::size_t i = 0, run = 0; i < text.size(); ++i) {
    run = text[i] == ' ' ? 0 : run + 1;
    if (run < 25 || (static_cast<unsigned char>(text[i]) & 0xC0U) == 0x80U) continue;
    result += latex_text(text.substr(start, i - start)) + "\\allowbreak\n";
    start = i;
    run = 15;
  }
  return result + latex_text(text.substr(start));
}

/// Mathematics, with places to break in long numbers, in lines that fit TeX's buffer and
/// paragraphs that fit its memory.
std::string breakable_math(std::string_view latex) {
  const bool grouped = latex.find("\\left") != std::string_view::npos ||
                       latex.find("\\begin") != std::string_view::npos;
  std::string result;
  std::size_t digits = 0;
  std::size_t line = 0;
  std::size_t paragraph = 0;
  int depth = 0;
  for (const char c : latex) {
    depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
    digits = c >= '0' && c <= '9' ? digits + 1 : 0;
    if (digits > 25 && digits % 5 == 1)
      result += digits % 50 == 1 ? "\\allowbreak\n" : "\\allowbreak ";
    if (++paragraph > 20'000 && (c == '+' || c == '-') && depth == 0 && !grouped) {
      result += "$\\par${}";
      paragraph = 0;
    }
    const bool new_line = ++line > 90 && c == ' ';
    result += new_line ? '\n' : c;
    if (new_line) line = 0;
  }
  return result;
}

/// Whether a fraction of two numbers has a slash, which keeps a row one line high, or a bar.
enum class Fractions { slashed, stacked };

std::string_view span_latex(const layout::Span& span, Fractions fractions) {
  const bool number = span.text.find_first_not_of("-0123456789/") == std::string::npos;
  return number && (fractions == Fractions::slashed || span.text.size() > 16) ? span.text
                                                                              : span.latex;
}

std::string latex_phrase(const Phrase& phrase, Fractions fractions = Fractions::slashed) {
  std::string result;
  for (auto span = phrase.begin(); span != phrase.end();) {
    if (span->latex.empty()) {
      result += breakable_words((span++)->text);
      if (result.size() - (result.rfind('\n') + 1) > 200) result += "%\n";
      continue;
    }
    std::string math(span_latex(*span++, fractions));
    if (math.starts_with('=') || math.starts_with("\\approx")) math.insert(0, "{}");
    for (; span != phrase.end() && !span->latex.empty(); ++span)
      (math += ' ') += span_latex(*span, fractions);
    const bool tall = math.find("\\frac") != std::string::npos;
    result += (tall ? "$\\displaystyle " : "$") + breakable_math(math) + '$';
  }
  return result;
}

std::string latex_row(const Row& row, std::string_view before = "", std::string_view after = "") {
  std::string line;
  for (const Phrase& cell : row)
    line += fmt::format("{}{}{}{}", &cell == row.data() ? "" : " & ", before, latex_phrase(cell),
                        after);
  return line + " \\\\\n";
}

/// An unseen row that makes a long table's header line up in the first run of LaTeX.
std::string widest_row(const Block& table, const Indices& widths) {
  Row widest(widths.size());
  for (const Row& row : table.rows)
    for (std::size_t i = 0; i < row.size(); ++i)
      if (const std::size_t length = display_width(layout::plain(row[i]));
          length <= widths[i] && length > display_width(layout::plain(widest[i])))
        widest[i] = row[i];
  const std::string line = latex_row(widest);
  return line.substr(0, line.rfind("\\\\")) + "\\kill\n";
}

/// Sets the blocks for a line of about `width` characters.
class LatexResultWriter {
 public:
  LatexResultWriter(std::ostream& out, std::size_t width) : out_(&out), width_(width) {}

  void blocks(const std::vector<Block>& all, const std::string& parent = "") {
    for (std::size_t i = 0; i < all.size();) {
      if (all[i].kind == Block::Kind::entry) {
        list(layout::gathered_entries(all, i));
        continue;
      }
      const Block& block = all[i++];
      const std::string title = parent.empty() ? block.label : parent + ": " + block.label;
      const bool starts_with_title =
          !block.children.empty() && block.children.front().kind != Block::Kind::entry;
      if (!starts_with_title) heading(title);
      if (block.kind == Block::Kind::section) blocks(block.children, title);
      if (block.kind == Block::Kind::matrix) matrix(block);
      if (block.kind == Block::Kind::table) table(block);
    }
  }

 private:
  void heading(std::string title) {
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] -= 'a' - 'A';
    *out_ << "\\par\\medskip\\noindent\\textbf{" << breakable_words(title) << "}\\par\\nobreak\n";
  }

  /// Each row's last cell, with the others hanging before it.
  void list(const Block& table) {
    constexpr std::size_t longest_hanging = 26;
    std::vector<Phrase> labels;
    Phrase widest;
    for (const Row& row : table.rows) {
      Phrase& label = labels.emplace_back();
      for (const Phrase& cell : std::span(row).first(row.size() - 1)) {
        if (!label.empty()) label.push_back({" ", ""});
        label.insert(label.end(), cell.begin(), cell.end());
      }
      const std::size_t length = layout::plain(label).size();
      if (length > layout::plain(widest).size() && length <= longest_hanging) widest = label;
    }
    *out_ << "\\begin{list}{}{\\settowidth{\\leftmargin}{" << latex_phrase(widest)
          << "\\qquad}\\labelwidth=\\leftmargin\n"
             "  \\labelsep=0pt \\topsep=3pt \\partopsep=0pt \\itemsep=2pt \\parsep=0pt\n"
             "  \\csname @beginparpenalty\\endcsname=10000 }\n"
             "\\raggedright \\lineskiplimit=2pt \\lineskip=3pt\n";
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const std::string label = latex_phrase(labels[i]);
      const bool hangs = layout::plain(labels[i]).size() <= longest_hanging;
      const Phrase& value = table.rows[i].back();
      *out_ << (hangs ? "\\item[{" + label + "\\hfill}] " : "\\item[] " + label + "\\quad ")
            << latex_phrase(value, value.size() <= 3 ? Fractions::stacked : Fractions::slashed)
            << '\n';
    }
    *out_ << "\\end{list}\n";
  }

  void table(const Block& block) {
    const Indices natural = layout::column_widths(block);
    if ((block.header.empty() && natural.size() == 1) ||
        (natural.size() <= 3 && natural.back() > longest_latex_cell))
      return list(block);
    const Indices widths = layout::narrowed(block, width_ * 9 / 8, 12);
    const std::vector<bool> right = layout::flush_right(block);
    std::string columns;
    for (std::size_t i = 0; i < widths.size(); ++i)
      columns += widths[i] < natural[i]
                     ? fmt::format(">{{\\raggedright\\arraybackslash}}p{{{}em}}", widths[i] / 2)
                 : right[i] ? "r"
                            : "l";
    std::string head = "\\toprule\n";
    if (!block.header.empty()) head += latex_row(block.header) + "\\midrule\n";
    const std::size_t lines = block.rows.size() * (widths == natural ? 1 : 3);
    const bool breaks = lines > most_rows_unbroken;

    *out_ << "\\begingroup" << font_for(layout::table_width(widths)) << '\n';
    if (breaks)
      *out_ << "\\LTpre=3pt \\LTpost=6pt\n\\begin{longtable}[l]{" << columns << "}\n"
            << widest_row(block, widths) << head << "\\endhead\n\\bottomrule\n\\endfoot\n";
    else
      *out_ << "\\smallskip\\noindent\\begin{tabular}{" << columns << "}\n" << head;
    for (const Row& row : block.rows) {
      const std::string line = latex_row(row);
      const bool tall = line.find("\\frac") != std::string::npos || widths != natural;
      *out_ << line << (tall && &row != &block.rows.back() ? "\\addlinespace[3pt]\n" : "");
    }
    *out_ << (breaks ? "\\end{longtable}\n" : "\\bottomrule\n\\end{tabular}\\par\\medskip\n")
          << "\\endgroup\n";
  }

  /// The largest size in which a table of this many characters fits.
  [[nodiscard]] std::string_view font_for(std::size_t characters) const {
    constexpr std::array<std::pair<std::size_t, std::string_view>, 4> sizes{
        {{100, ""},
         {108, "\\small"},
         {120, "\\footnotesize\\tabcolsep=4pt"},
         {135, "\\scriptsize\\tabcolsep=3pt"}}};
    for (const auto& [percent, size] : sizes)
      if (characters * 100 <= width_ * percent) return size;
    return "\\tiny\\tabcolsep=2pt";
  }

  void matrix(const Block& block) {
    const Indices widths = layout::column_widths(block);
    if (block.rows.size() > most_rows_unbroken || layout::table_width(widths) > width_)
      return matrix_in_parts(block, widths);
    *out_ << "\\[\\left(\\begin{array}{"
          << std::string(std::max<std::size_t>(widths.size(), 1), 'r') << "}\n";
    for (const Row& row : block.rows) *out_ << latex_row(row, "\\text{", "}");
    *out_ << "\\end{array}\\right)\\]\n";
  }

  /// Tables of as many columns as fit, with the rows and columns numbered.
  void matrix_in_parts(const Block& block, const Indices& widths) {
    for (std::size_t first = 0, last = 0; first < widths.size(); first = last) {
      Block part;
      part.header.emplace_back();
      for (std::size_t used = 6; last < widths.size(); ++last) {
        used += std::max<std::size_t>(widths[last], 3) + 2;
        if (used > width_ && last > first) break;
        part.header.push_back({{std::to_string(last + 1), ""}});
      }
      for (const Row& row : block.rows) {
        Row& cells = part.rows.emplace_back(1, Phrase{{std::to_string(part.rows.size() + 1), ""}});
        for (std::size_t i = first; i < std::min(last, row.size()); ++i) cells.push_back(row[i]);
      }
      table(part);
    }
  }

  std::ostream* out_;
  std::size_t width_;
};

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

void write_latex_result(std::ostream& out, const Record& result, const WriteOptions& options) {
  // The characters in a line of our own document, and in one of LaTeX's plain article.
  const std::size_t width = options.standalone ? 98 : 70;
  const layout::Page page = layout::arrange(result, options.digits, width);
  out << latex_opening(options.standalone);
  LatexResultWriter(out, width).blocks(page.blocks);
  if (page.abridged) out << "% " << spelt(layout::abridgement_note) << '\n';
  out << latex_closing(options.standalone);
}

}  // namespace pomgeo
