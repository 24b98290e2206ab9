// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/escape.hpp>

#include <algorithm>
#include <ostream>

#include "write/render/layout.hpp"

namespace pomgeo {
namespace {

constexpr std::size_t text_page_width = 100;

/// Breaks at spaces. A longer word, such as a number, stays whole.
std::vector<std::string> wrapped_lines(std::string_view text, std::size_t width) {
  std::vector<std::string> lines(1);
  for (std::size_t start = 0, used = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start + 1), text.size());
    std::string_view word = text.substr(start, end - start);
    std::size_t length = display_width(word);
    if (used > 0 && used + length > width) {
      --length;
      word.remove_prefix(1);
      lines.emplace_back();
      used = 0;
    }
    lines.back() += word;
    used += length;
    start = end;
  }
  return lines;
}

/// Rows of cells that wrap, with their columns aligned.
class TextGrid {
 public:
  /// Cells wrap at `limits`.
  explicit TextGrid(Indices limits) : limits_(std::move(limits)), widths_(limits_.size()) {}

  void add(const layout::Row& row) {
    const std::size_t top = lines_.size();
    for (std::size_t column = 0; column < row.size(); ++column) {
      std::size_t line = top;
      for (std::string& piece : wrapped_lines(layout::plain(row[column]), limits_[column])) {
        if (line == lines_.size()) lines_.emplace_back(widths_.size());
        widths_[column] = std::max(widths_[column], display_width(piece));
        lines_[line++][column] = std::move(piece);
      }
    }
  }

  void write(std::ostream& out, std::size_t indent, const std::vector<bool>& flush_right) const {
    for (const std::vector<std::string>& cells : lines_) {
      std::string line(indent, ' ');
      for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::string padding(widths_[column] - display_width(cells[column]), ' ');
        line += (flush_right[column] ? padding + cells[column] : cells[column] + padding) + "  ";
      }
      out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
    }
  }

 private:
  Indices limits_;
  Indices widths_;
  std::vector<std::vector<std::string>> lines_;
};

void write_text_table(std::ostream& out, const layout::Block& table, std::size_t indent) {
  const std::size_t room = text_page_width - std::min(indent, text_page_width / 2);
  TextGrid grid(layout::narrowed(table, room));
  grid.add(table.header);
  for (const layout::Row& row : table.rows) grid.add(row);
  grid.write(out, indent, layout::flush_right(table));
}

void write_text_blocks(std::ostream& out, const std::vector<layout::Block>& blocks,
                       std::size_t indent) {
  for (std::size_t i = 0; i < blocks.size();) {
    if (i > 0 && indent == 0) out << '\n';
    if (blocks[i].kind == layout::Block::Kind::entry) {
      write_text_table(out, layout::gathered_entries(blocks, i), indent);
      continue;
    }
    const layout::Block& block = blocks[i++];
    out << std::string(indent, ' ') << terminal_text(block.label) << ":\n";
    write_text_table(out, block, indent + 2);
    write_text_blocks(out, block.children, indent + 2);
  }
}

}  // namespace

void write_result(std::ostream& out, const Record& result, const WriteOptions& options) {
  if (options.format == ResultFormat::json) return write_json_result(out, result, options.digits);
  if (options.format == ResultFormat::latex) return write_latex_result(out, result, options);
  const layout::Page page = layout::arrange(result, options.digits, text_page_width);
  write_text_blocks(out, page.blocks, 0);
  if (page.abridged) out << '\n' << spelt(layout::abridgement_note) << '\n';
}

}  // namespace pomgeo
