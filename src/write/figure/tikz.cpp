// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/figure.hpp>

#include <fmt/format.h>

#include <array>

namespace pomgeo::figure {
namespace {

// The page is cut to the picture, which needs no class beyond article.
constexpr std::string_view tikz_document = R"(\documentclass{{article}}
\usepackage[T1]{{fontenc}}
\usepackage{{amsmath,tikz}}
\newsavebox\picturebox
\begin{{document}}
\begin{{lrbox}}{{\picturebox}}%
{}\end{{lrbox}}
\pdfpagewidth=\dimexpr\wd\picturebox+8pt\relax
\pdfpageheight=\dimexpr\ht\picturebox+8pt\relax
\hoffset=\dimexpr4pt-1in\relax \voffset=\hoffset
\shipout\box\picturebox
\end{{document}}
)";

std::string tikz_colour(Colour colour) {
  return fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", colour >> 16U, colour >> 8U & 255U,
                     colour & 255U);
}

std::string tikz_point(Point point) { return fmt::format("({:.2f},{:.2f})", point.x, point.y); }

std::string tikz_path(const Points& points, bool curved) {
  constexpr std::array curve_joins{" .. ", " .. controls ", " and "};
  std::string path;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i > 0) path += curved ? curve_joins.at(i % 3) : i % 5 == 0 ? "\n  -- " : " -- ";
    path += tikz_point(points[i]);
  }
  return path;
}

std::string tikz_pen(const Pen& pen) {
  return fmt::format("draw={}, line width={:.2f}pt{}", tikz_colour(pen.colour), pen.width,
                     pen.dashed ? ", dash pattern=on 2.5pt off 2.5pt" : "");
}

std::string tikz_command(const Line& line) {
  return fmt::format("\\path[{}] {};", tikz_pen(line.pen), tikz_path(line.points, line.curved));
}

std::string tikz_command(const Area& area) {
  std::string path;
  for (const Points& outline : area.outlines) path += ' ' + tikz_path(outline, false) + " -- cycle";
  return fmt::format("\\path[fill={}, fill opacity={:.2f}]{};", tikz_colour(area.colour),
                     area.opacity, path);
}

std::string tikz_command(const Dot& dot) {
  return fmt::format("\\path[fill={}{}] {} circle ({:.2f});", tikz_colour(dot.colour),
                     dot.rim ? ", " + tikz_pen(*dot.rim) : "", tikz_point(dot.centre), dot.radius);
}

std::string tikz_run(const Run& run) {
  const bool is_subscript = run.style == Run::Style::subscript;
  if (run.latex.empty())
    return is_subscript ? "$_{\\text{" + latex_text(run.text) + "}}$" : latex_text(run.text);
  return is_subscript ? "$_{" + run.latex + "}$" : '$' + run.latex + '$';
}

std::string tikz_command(const Label& label) {
  constexpr std::array anchors{"base west", "base", "base east"};
  const double drop = 0.33 * label.size;
  std::string text;
  for (const Run& run : label.words.runs) text += tikz_run(run);
  return fmt::format(
      "\\node[anchor={}, text={}, font=\\fontsize{{{}}}{{{}}}\\selectfont{}] at {} {{{}}};",
      anchors.at(static_cast<std::size_t>(label.align)), tikz_colour(label.colour), label.size,
      label.size, label.turned ? ", rotate=90" : "",
      tikz_point(label.at + (label.turned ? Point{drop, 0} : Point{0, -drop})), text);
}

}  // namespace

std::string to_tikz(const Scene& scene, bool standalone) {
  std::string picture =
      "\\begin{tikzpicture}[x=1pt, y=1pt, line cap=round, line join=round, even odd rule, "
      "inner sep=0pt]\n";
  for (const Mark& mark : scene.marks)
    picture += std::visit([](const auto& kind) { return tikz_command(kind); }, mark) + '\n';
  picture += "\\end{tikzpicture}%\n";
  if (standalone) return fmt::format(tikz_document, picture);
  return "% Needs \\usepackage{amsmath,tikz}\n" + picture;
}

}  // namespace pomgeo::figure
