// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// Users' text, made to stay text in each output language. What is not UTF-8 becomes U+FFFD.
#include <string>
#include <string_view>
#include <vector>

namespace pomgeo {

/// A JSON string, with its quotes. It is also a Python string literal.
[[nodiscard]] std::string json_string(std::string_view text);

/// For LaTeX's text mode. Greek letters and common symbols become mathematics, and any other
/// character that pdflatex lacks becomes its code, as in [U+4E2D].
[[nodiscard]] std::string latex_text(std::string_view text);

/// For the content or an attribute of XML, SVG or HTML.
[[nodiscard]] std::string xml_text(std::string_view text);

/// One CSV field, quoted if need be. Text that a spreadsheet would run as a formula gets a
/// leading apostrophe.
[[nodiscard]] std::string csv_field(std::string_view text);

/// A Graphviz string, with its quotes.
[[nodiscard]] std::string dot_string(std::string_view text);

/// One line with its control characters spelt out, for a terminal or a comment in a script.
[[nodiscard]] std::string terminal_text(std::string_view text);

/// The text cut after every so many characters.
[[nodiscard]] std::vector<std::string> pieces_of(std::string_view text, std::size_t characters);

/// The columns that the text takes on a terminal.
[[nodiscard]] std::size_t display_width(std::string_view text);

}  // namespace pomgeo
