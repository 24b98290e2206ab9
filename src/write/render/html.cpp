// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/version.hpp>
#include <pomgeo/write/escape.hpp>

#include <sstream>

#include "write/render/layout.hpp"

namespace pomgeo {
namespace {

constexpr std::string_view html_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1, h2, h3, p, li { overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #c9d0da; }
h3 { font-size: 1rem; margin: 1.2rem 0 .3rem; }
h3::first-letter { text-transform: uppercase; }
a { color: #0b5cad; }
nav a { display: inline-block; margin-right: 1.2rem; }
.part { margin-left: 1.2rem; }
.table { overflow: auto; max-height: 80rem; margin: .5rem 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
.ruled { border-top: 2px solid; border-bottom: 2px solid; }
th, td { padding: .15rem .7rem; text-align: left; vertical-align: baseline; }
thead th { position: sticky; top: 0; background: #fff; box-shadow: inset 0 -1px; }
.entries td:first-child { color: #566173; padding-left: 0; white-space: nowrap; }
.entries td:last-child { overflow-wrap: anywhere; }
.right { text-align: right; }
.note { border-left: 3px solid #d9a400; background: #fff9e5; padding: .3rem .8rem; }
figure { display: inline-block; max-width: 100%; margin: 1rem 1.5rem 1rem 0; vertical-align: top; }
figure svg { max-width: 100%; height: auto; }
figcaption { max-width: 28rem; }
figcaption, footer, summary { color: #566173; font-size: .9rem; }
footer { margin-top: 3rem; }
summary { cursor: pointer; }
pre { background: #f3f5f8; padding: .8rem; overflow: auto; max-height: 20rem; user-select: all; }
</style>
)";

void write_html_row(std::ostream& out, const layout::Row& row, std::string_view tag,
                    const std::vector<bool>& right) {
  out << "<tr>";
  for (std::size_t i = 0; i < row.size(); ++i)
    out << '<' << tag << (right[i] ? " class=\"right\">" : ">") << xml_text(layout::plain(row[i]))
        << "</" << tag << '>';
  out << "</tr>\n";
}

void write_html_table(std::ostream& out, const layout::Block& table) {
  const std::vector<bool> right = layout::flush_right(table);
  out << R"(<div class="table"><table class=")"
      << (table.kind == layout::Block::Kind::entry ? "entries" : "ruled") << "\">\n";
  if (!table.header.empty()) {
    out << "<thead>";
    write_html_row(out, table.header, "th", right);
    out << "</thead>\n";
  }
  for (const layout::Row& row : table.rows) write_html_row(out, row, "td", right);
  out << "</table></div>\n";
}

void write_html_blocks(std::ostream& out, const std::vector<layout::Block>& blocks) {
  for (std::size_t i = 0; i < blocks.size();) {
    if (blocks[i].kind == layout::Block::Kind::entry) {
      write_html_table(out, layout::gathered_entries(blocks, i));
      continue;
    }
    const layout::Block& block = blocks[i++];
    out << "<h3>" << xml_text(block.label) << "</h3>\n<div class=\"part\">\n";
    if (!block.rows.empty()) write_html_table(out, block);
    write_html_blocks(out, block.children);
    out << "</div>\n";
  }
}

void write_latex_to_copy(std::ostream& out, const Record& content, std::size_t digits) {
  std::stringstream latex;
  write_result(latex, content, {ResultFormat::latex, digits, false});
  out << "<details><summary>LaTeX to copy</summary><pre>";
  for (std::string line; std::getline(latex, line);) out << xml_text(line) << '\n';
  out << "</pre></details>\n";
}

void write_html_section(std::ostream& out, const PageSection& section, std::size_t digits) {
  out << "<h2>" << xml_text(section.title) << "</h2>\n<p>" << xml_text(section.lead) << "</p>\n";
  const layout::Page page = layout::arrange(section.content, digits, 110);
  write_html_blocks(out, page.blocks);
  for (const PageFigure& figure : section.figures)
    out << "<figure>" << figure.svg << "<figcaption>" << xml_text(figure.caption)
        << "</figcaption></figure>\n";
  for (const std::string& note : section.notes)
    out << "<p class=\"note\">" << xml_text(note) << "</p>\n";
  if (!page.blocks.empty()) write_latex_to_copy(out, section.content, digits);
}

}  // namespace

void write_html(std::ostream& out, const HtmlPage& page, std::size_t digits) {
  const std::string title = xml_text(page.title);
  out << html_head << "<title>" << title << "</title>\n</head>\n<body>\n<h1>" << title << "</h1>\n";
  if (!page.description.empty())
    out << "<p>" << xml_text(layout::plain(layout::words(page.description))) << "</p>\n";
  out << "<nav>\n";
  for (std::size_t i = 0; i < page.sections.size(); ++i)
    out << "<a href=\"#section-" << i + 1 << "\">" << xml_text(page.sections[i].title) << "</a>\n";
  out << "</nav>\n";
  for (std::size_t i = 0; i < page.sections.size(); ++i) {
    out << "<section id=\"section-" << i + 1 << "\">\n";
    write_html_section(out, page.sections[i], digits);
    out << "</section>\n";
  }
  out << "<footer>Made by pomgeo " << version()
      << ". Fractions are exact, and decimals are rounded from exact numbers.</footer>\n"
      << "</body>\n</html>\n";
}

}  // namespace pomgeo
