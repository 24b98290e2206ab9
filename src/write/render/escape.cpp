// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/escape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/nowide/utf/convert.hpp>
#include <map>

#include "read/json.hpp"

namespace pomgeo {
namespace {

using Replacements = std::map<char32_t, std::string_view>;

/// Calls `visit` with each character's code and bytes. What is not UTF-8, as a file's name may be,
/// becomes U+FFFD: a stray first byte would otherwise carry the next character past the escapes.
template <class Visit>
void for_each_character(std::string_view given, const Visit& visit) {
  const std::string valid =
      boost::nowide::utf::convert_string<char>(given.data(), given.data() + given.size());
  for (std::string_view text = valid; !text.empty();) {
    const auto first = static_cast<unsigned char>(text.front());
    const auto ones = static_cast<unsigned>(std::countl_one(first));
    const std::string_view bytes = text.substr(0, std::max(1U, ones));
    char32_t code = first & (0xFFU >> ones);
    for (const char byte : bytes.substr(1))
      code = code << 6U | (static_cast<char32_t>(byte) & 0x3FU);
    visit(code, bytes);
    text.remove_prefix(bytes.size());
  }
}

/// Controls, line separators, the marks that reverse the direction of text, and non-characters.
bool is_control_character(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

bool is_printable_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

std::string with_replacements(std::string_view text, const Replacements& replacements) {
  std::string result;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    const auto found = replacements.find(code);
    result += found == replacements.end() ? bytes : found->second;
  });
  return result;
}

// Brackets and stars are braced because a row's end would take them as its arguments.
// clang-format off
const Replacements& latex_replacements() {
  static const Replacements table{
      {'\\', "\\textbackslash{}"}, {'{', "\\{"}, {'}', "\\}"}, {'$', "\\$"}, {'&', "\\&"},
      {'#', "\\#"}, {'%', "\\%"}, {'_', "\\_"}, {'^', "\\textasciicircum{}"},
      {'~', "\\textasciitilde{}"}, {'<', "\\textless{}"}, {'>', "\\textgreater{}"},
      {'|', "\\textbar{}"}, {'"', "\\texttt{\\char34}"}, {'`', "\\textasciigrave{}"},
      {'[', "{[}"}, {']', "{]}"}, {'*', "{*}"}, {U'–', "\\textendash{}"},
      {U'—', "\\textemdash{}"}, {U'‘', "{`}"}, {U'’', "{'}"}, {U'“', "{``}"}, {U'”', "{''}"},
      {U'…', "\\dots{}"}};
  return table;
}

const Replacements& latex_symbols() {
  static const Replacements table{
      {U'α', "\\alpha"}, {U'β', "\\beta"}, {U'γ', "\\gamma"}, {U'δ', "\\delta"},
      {U'ε', "\\varepsilon"}, {U'ζ', "\\zeta"}, {U'η', "\\eta"}, {U'θ', "\\theta"},
      {U'ι', "\\iota"}, {U'κ', "\\kappa"}, {U'λ', "\\lambda"}, {U'μ', "\\mu"}, {U'ν', "\\nu"},
      {U'ξ', "\\xi"}, {U'ο', "o"}, {U'π', "\\pi"}, {U'ρ', "\\rho"}, {U'σ', "\\sigma"},
      {U'ς', "\\varsigma"}, {U'τ', "\\tau"}, {U'υ', "\\upsilon"}, {U'φ', "\\varphi"},
      {U'χ', "\\chi"}, {U'ψ', "\\psi"}, {U'ω', "\\omega"}, {U'Γ', "\\Gamma"}, {U'Δ', "\\Delta"},
      {U'Θ', "\\Theta"}, {U'Λ', "\\Lambda"}, {U'Ξ', "\\Xi"}, {U'Π', "\\Pi"}, {U'Σ', "\\Sigma"},
      {U'Φ', "\\Phi"}, {U'Ψ', "\\Psi"}, {U'Ω', "\\Omega"}, {U'−', "-"}, {U'≤', "\\le"},
      {U'≥', "\\ge"}, {U'≠', "\\ne"}, {U'≈', "\\approx"}, {U'∩', "\\cap"}, {U'∪', "\\cup"},
      {U'∈', "\\in"}, {U'⊆', "\\subseteq"}, {U'∞', "\\infty"}, {U'√', "\\surd"}, {U'′', "{}'"},
      {U'→', "\\to"}, {U'←', "\\leftarrow"}, {U'↑', "\\uparrow"}, {U'↓', "\\downarrow"}};
  return table;
}
// clang-format on

bool pdflatex_has(char32_t code) {
  constexpr std::u32string_view missing = U"ĦħĸĿŀŉŦŧſ";
  return code < 0x180 && missing.find(code) == std::u32string_view::npos;
}

}  // namespace

std::string json_string(std::string_view text) { return read::json_string(text); }

std::vector<std::string> pieces_of(std::string_view text, std::size_t characters) {
  std::vector<std::string> pieces;
  std::size_t count = 0;
  for_each_character(text, [&](char32_t /*code*/, std::string_view bytes) {
    if (count++ % characters == 0) pieces.emplace_back();
    pieces.back() += bytes;
  });
  return pieces;
}

std::string terminal_text(std::string_view text) {
  if (is_printable_ascii(text)) return std::string(text);
  std::string result;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if (is_control_character(code))
      result += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    else
      result += bytes;
  });
  return result;
}

std::string latex_text(std::string_view text) {
  std::string result;
  for_each_character(terminal_text(text), [&](char32_t code, std::string_view bytes) {
    const bool ligature = (code == '-' || code == '\'' || code == ',') && result.ends_with(bytes);
    if (ligature) result += "{}";
    if (latex_replacements().contains(code))
      result += latex_replacements().at(code);
    else if (latex_symbols().contains(code))
      result += fmt::format("\\ensuremath{{{}}}", latex_symbols().at(code));
    else if (pdflatex_has(code))
      result += bytes;
    else
      result += fmt::format("{{[}}U+{:04X}{{]}}", static_cast<unsigned>(code));
  });
  return result;
}

std::string xml_text(std::string_view text) {
  static const Replacements entities{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
  return with_replacements(terminal_text(text), entities);
}

std::string csv_field(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  const bool number = text.find_first_not_of("0123456789./", 1) == none && text.starts_with('-');
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !number;
  if (!formula && text.find_first_of(",\"\r\n") == none) return std::string(text);
  return (formula ? "\"'" : "\"") + with_replacements(text, {{'"', "\"\""}}) + '"';
}

std::string dot_string(std::string_view text) {
  static const Replacements escapes{{'\\', "\\\\"}, {'"', "\\\""}, {'&', "&amp;"}};
  // Graphviz reads no string of over 16,384 bytes, but joins shorter ones.
  std::string result = "\"";
  for (const std::string& piece : pieces_of(terminal_text(text), 2000))
    result += (result.size() > 1 ? "\" + \"" : "") + with_replacements(piece, escapes);
  return result + '"';
}

// No character is wider than its bytes are many, so fmt pads by the difference.
std::size_t display_width(std::string_view text) {
  if (is_printable_ascii(text)) return text.size();
  return 2 * text.size() - fmt::formatted_size("{:<{}}", text, text.size());
}

}  // namespace pomgeo
