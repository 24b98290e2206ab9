// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/figure.hpp>
#include <pomgeo/write/number.hpp>

#include <fmt/ranges.h>

#include <algorithm>

#include "write/listing/text.hpp"

namespace pomgeo::listing {
namespace {

// Rough widths in points, at the size \small.
constexpr double digit_points = 3.8;
constexpr double padding_points = 10;

// A table breaks only between rows, so a long cell is cut into pieces of a few lines each, and a
// row takes only so many.
using CellPieces = Names;
constexpr std::size_t pieces_in_row = 8;

// A fraction too long for one line becomes p/q, with places to break it.
void add_number_pieces(CellPieces& cell, const std::string& prefix, const Rational& x,
                       const std::string& suffix) {
  constexpr std::size_t longest = 40;
  const Expression number = fraction_expression(x);
  cell.push_back('$' + prefix + (number.text.size() <= longest ? number.latex : ""));
  for (std::size_t i = 0; number.text.size() > longest && i < number.text.size(); i += 4) {
    if (i > 0 && i % longest == 0) {
      cell.back() += "\\allowbreak$%\n";
      cell.emplace_back("$");
    }
    cell.back() += (i % longest == 0 ? "" : "\\allowbreak ") + number.text.substr(i, 4);
  }
  cell.back() += '$' + suffix;
}

void append_table_rows(std::string& bytes, const std::vector<CellPieces>& cells) {
  const std::size_t longest = std::ranges::max(cells, {}, &CellPieces::size).size();
  for (std::size_t first = 0; first < longest; first += pieces_in_row) {
    for (const CellPieces& cell : cells) {
      if (&cell != cells.data()) bytes += " & ";
      for (std::size_t i = first; i < std::min(cell.size(), first + pieces_in_row); ++i)
        bytes += cell[i];
    }
    bytes += " \\\\\n";
  }
}

double fraction_points(const Rational& x) {
  return digit_points * static_cast<double>(
                            std::max(x.get_num().get_str().size(), x.get_den().get_str().size())) +
         3;
}

double name_points(const std::string& name) { return 1.05 * figure::width_of(name, 9); }

class LatexVertices {
 public:
  explicit LatexVertices(const Polytope& polytope)
      : labels_(&polytope.labels()), names_(*labels_, latex_text, "$\\theta$") {}

  [[nodiscard]] CellPieces meaning(const std::vector<Step>& steps) const {
    CellPieces parts;
    for (const Step& step : steps)
      parts.push_back(names_.from(step) + (is_xi()
                                               ? "${}\\to{}$\\allowbreak{}"
                                               : "${}\\mapsto{}$\\penalty9000{}" + names_.to(step) +
                                                     (&step == &steps.back() ? "" : ", ")));
    if (is_xi()) parts.back() += names_.from(steps.front());
    return parts;
  }

  [[nodiscard]] std::string meaning_title() const {
    if (is_xi()) return "Cycle";
    if (!labels_->has_rewards()) return "Policy";
    return labels_->criterion.is_discounted() ? "Policy" : "Policy on its class";
  }

  /// The width of the widest row, if each coordinate has a column.
  [[nodiscard]] double points_needed(const std::vector<Vertex>& sample) const {
    const std::size_t width = labels_->columns.size();
    double total = 0;
    for (const std::string& row : labels_->rows) {
      double group = 0;
      for (const std::string& column : labels_->columns)
        group += std::max(name_points(column), entry_points(sample)) + padding_points;
      total += std::max(group, name_points(row) + padding_points * static_cast<double>(width));
    }
    double rest = name_points(meaning_title());
    for (const Vertex& vertex : sample) {
      const Names& sources = labels_->step_sources();
      double points = vertex.reward ? std::max(35.0, fraction_points(*vertex.reward)) : 0;
      for (const auto& [from, to] : vertex.steps)
        points += name_points(sources[from]) + 20 +
                  (to == Step::by_theta ? digit_points : name_points(labels_->columns[to]));
      rest = std::max(rest, points);
    }
    return total + rest + 4 * padding_points;
  }

  [[nodiscard]] std::string column_heading() const {
    const std::size_t width = labels_->columns.size();
    std::string states;
    std::string rules;
    std::string actions;
    for (std::size_t w = 0; w < labels_->rows.size(); ++w) {
      states +=
          fmt::format(" & \\multicolumn{{{}}}{{c}}{{{}}}", width, latex_text(labels_->rows[w]));
      rules += fmt::format("\\cmidrule(lr){{{}-{}}}", 2 + w * width, 1 + (w + 1) * width);
      for (std::size_t a = 0; a < width; ++a) actions += " & " + names_.targets[a];
    }
    return fmt::format("$w${} \\\\\n{}\n${}${}", states, rules, is_xi() ? "w'" : "a", actions);
  }

  [[nodiscard]] CellPieces as_columns(const PackedVertex& vertex) const {
    return {fmt::format("${}$", fmt::join(entries(vertex), "$ & $"))};
  }

  [[nodiscard]] CellPieces as_list(const PackedVertex& vertex) const {
    CellPieces terms;
    if (labels_->is_symbolic()) {
      const Names all = entries(vertex);
      for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i] != "0")
          terms.push_back('$' + coordinate_name(*labels_, i).latex + " = " + all[i] + "$,\n");
    } else {
      for (const auto& [i, value] : vertex.entries)
        add_number_pieces(terms, coordinate_name(*labels_, i).latex + " = ", vertex.values[value],
                          ",\n");
    }
    terms.back().resize(terms.back().size() - 2);
    return terms;
  }

  [[nodiscard]] std::string as_matrix(const PackedVertex& vertex) const {
    const std::size_t width = labels_->columns.size();
    const RowWriter::Style style{
        fmt::format("\\left[\\begin{{array}}{{@{{}}*{{{}}}{{c}}@{{}}}}\n", width), " & ", " \\\\\n",
        "\n\\end{array}\\right]"};
    std::string matrix;
    RowWriter(style, labels_->coordinates(), width).append(matrix, entries(vertex));
    return matrix;
  }

 private:
  [[nodiscard]] bool is_xi() const { return labels_->kind == PolytopeKind::kirchhoff; }

  [[nodiscard]] Names entries(const PackedVertex& vertex) const {
    Names all;
    for (Expression& entry : symbolic_entries(*labels_, vertex.point(labels_->coordinates())))
      all.push_back(std::move(entry.latex));
    return all;
  }

  [[nodiscard]] double entry_points(const std::vector<Vertex>& sample) const {
    double most = 0;
    for (const SparseRow& terms : labels_->theta_terms)
      most = std::max(most, 10 + (labels_->theta_variables.size() == 1 ? 16 : 32) *
                                     static_cast<double>(terms.size()));
    for (const Vertex& vertex : sample)
      for (const Rational& x : vertex.point) most = std::max(most, fraction_points(x));
    return most;
  }

  const PolytopeLabels* labels_;
  StepNames names_;
};

// A table that breaks across pages and repeats its heading.
Pass latex_table_pass(const Polytope& polytope, Selection selection, const std::string& caption,
                      double page_points) {
  const PolytopeLabels& labels = polytope.labels();
  const LatexVertices latex(polytope);
  constexpr std::size_t most_columns = 30;
  constexpr std::uint64_t sampled = 200;
  selection.limit = std::min(selection.limit.value_or(sampled), sampled);
  const bool columns = labels.coordinates() <= most_columns &&
                       latex.points_needed(list_vertices(polytope, selection)) <= page_points;
  const bool rewards = labels.has_rewards();
  // Lines of fractions within a cell need the room that rows get.
  const auto paragraph = [](double share) {
    return fmt::format(R"(>{{\raggedright\arraybackslash\baselineskip=14pt}}p{{{}\linewidth}})",
                       share);
  };
  const std::string shape =
      columns   ? fmt::format("*{{{}}}{{c}}l{}", labels.coordinates(), rewards ? "r" : "")
      : rewards ? paragraph(0.43) + paragraph(0.22) + paragraph(0.18)
                : paragraph(0.5) + paragraph(0.35);
  const std::string heading = fmt::format("\\toprule\n{} & {}{} \\\\\n\\midrule\n",
                                          columns ? latex.column_heading() : " & Non-zero entries",
                                          latex.meaning_title(), rewards ? " & Reward" : "");
  const std::string opening = fmt::format(
      "\\setlength{{\\tabcolsep}}{{5pt}}\\renewcommand{{\\arraystretch}}{{1.4}}\\relpenalty=10000 "
      "\\small\n"
      "\\begin{{longtable}}{{@{{}}l{0}@{{}}}}\n\\caption{{{1}}} "
      "\\\\\n{2}\\endfirsthead\n{2}\\endhead\n"
      "\\bottomrule\n\\endfoot\n",
      shape, caption, heading);
  const auto render = [=](const PackedVertex& vertex, std::uint64_t index, std::string& bytes) {
    std::vector<CellPieces> cells{{fmt::format("$v_{{{}}}$", index)},
                                  columns ? latex.as_columns(vertex) : latex.as_list(vertex),
                                  latex.meaning(vertex.steps)};
    if (columns) cells.back() = {fmt::to_string(fmt::join(cells.back(), ""))};
    if (rewards) add_number_pieces(cells.emplace_back(), "", vertex.reward, "");
    if (!columns && index > 0) bytes += "\\addlinespace[3pt]\n";
    append_table_rows(bytes, cells);
  };
  return {opening, render, "\\end{longtable}\n", true};
}

// Matrices that fill lines as words do, each with its meaning below it.
Pass latex_matrix_pass(const Polytope& polytope, const std::string& caption) {
  require_storable_coordinates(polytope.labels().coordinates());
  const LatexVertices latex(polytope);
  const bool rewards = polytope.labels().has_rewards();
  const auto render = [=](const PackedVertex& vertex, std::uint64_t index, std::string& bytes) {
    // TeX holds a whole paragraph in memory. Lines of one to six matrices all end here.
    if (index > 0 && index % 60 == 0) bytes += "\\par\n";
    const std::string reward =
        rewards ? "\\\\\n\\footnotesize reward $" + fraction_expression(vertex.reward).latex + '$'
                : "";
    bytes += fmt::format(
        "\\begin{{tabular}}[t]{{@{{}}c@{{}}}}\n$v_{{{}}} = {}$\\\\\\noalign{{\\smallskip}}\n"
        "\\footnotesize {}{}\n\\end{{tabular}}\\hspace{{2em}}\n",
        index, latex.as_matrix(vertex), fmt::join(latex.meaning(vertex.steps), ""), reward);
  };
  return {
      "\\noindent " + caption +
          "\\par\\nopagebreak\\medskip\n"
          "\\raggedright\\lineskiplimit=2ex\\lineskip=2ex\\renewcommand{\\arraystretch}{1.25}\n",
      render, "\\par\n", true};
}

}  // namespace

std::string latex_subject(const Polytope& polytope) {
  const PolytopeLabels& labels = polytope.labels();
  const std::string discount =
      labels.criterion.is_discounted()
          ? " at discount $" + fraction_expression(labels.criterion.discount()).latex + '$'
          : "";
  return fmt::format("The polytope ${}${} has dimension {}", polytope_symbol(labels).latex,
                     discount, polytope.dimension());
}

Pass latex_pass(const Polytope& polytope, const Selection& selection, const Integer& count,
                const ListingOptions& options) {
  const bool is_whole = selection.shards == 1 && (!selection.limit || count < *selection.limit);
  const std::string caption =
      latex_subject(polytope) + (!is_whole ? "; this lists " + count.get_str() + " of its vertices."
                                 : count == 1 ? " and one vertex."
                                              : " and " + count.get_str() + " vertices.");
  // The text widths of our standalone page and of the article class.
  Pass pass = options.matrices
                  ? latex_matrix_pass(polytope, caption)
                  : latex_table_pass(polytope, selection, caption, options.standalone ? 490 : 345);
  pass.opening = fmt::format("{}\\begingroup\n{}", latex_opening(options.standalone), pass.opening);
  pass.closing += fmt::format("\\endgroup\n{}", latex_closing(options.standalone));
  return pass;
}

}  // namespace pomgeo::listing
