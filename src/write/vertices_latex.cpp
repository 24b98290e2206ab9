// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/latex.hpp>
#include <pomgeo/write/number.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "write/listing_text.hpp"

namespace pomgeo::listing {
namespace {

// Rough widths in points, at the size \small.
constexpr double letter_points = 4.8;
constexpr double digit_points = 3.8;
constexpr double padding_points = 10;

// A fraction too long for one line becomes p/q, with places to break it.
std::string breakable_fraction(const Rational& x) {
  constexpr std::size_t longest = 60;
  const Expression number = fraction_expression(x);
  if (number.text.size() <= longest) return number.latex;
  std::string broken;
  for (std::size_t i = 0; i < number.text.size(); i += 4)
    broken += number.text.substr(i, 4) + (i % 64 == 0 ? "\\allowbreak\n" : "\\allowbreak ");
  return broken;
}

double fraction_points(const Rational& x) {
  return digit_points * static_cast<double>(
                            std::max(x.get_num().get_str().size(), x.get_den().get_str().size())) +
         3;
}

double name_points(const std::string& name) {
  return letter_points * static_cast<double>(display_width(name));
}

class LatexVertices {
 public:
  explicit LatexVertices(const Polytope& polytope)
      : labels_(&polytope.labels()),
        names_(*labels_, latex_text, "$\\theta$"),
        coordinates_(coordinate_names(*labels_)) {}

  [[nodiscard]] std::string meaning(const std::vector<Step>& steps) const {
    Names parts;
    for (const Step& step : steps)
      parts.push_back(is_xi() ? names_.from(step)
                              : names_.from(step) + "${}\\mapsto{}$" + names_.to(step));
    if (is_xi()) parts.push_back(parts.front());
    return fmt::to_string(fmt::join(parts, is_xi() ? "${}\\to{}$\\allowbreak{}" : ", "));
  }

  [[nodiscard]] std::string meaning_title() const {
    if (is_xi()) return "Cycle";
    if (!labels_->has_rewards()) return "Policy";
    return labels_->discount < 1 ? "Policy where it goes" : "Policy on its class";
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
                  (to == Step::by_theta ? letter_points : name_points(labels_->columns[to]));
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

  [[nodiscard]] std::string as_columns(const PackedVertex& vertex) const {
    return fmt::format("${}$", fmt::join(entries(vertex), "$ & $"));
  }

  [[nodiscard]] std::string as_list(const PackedVertex& vertex) const {
    Names terms;
    if (labels_->is_symbolic()) {
      const Names all = entries(vertex);
      for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i] != "0") terms.push_back(coordinates_[i].latex + " = " + all[i]);
    } else {
      for (const auto& [i, value] : vertex.entries)
        terms.push_back(coordinates_[i].latex + " =\\nobreak " +
                        breakable_fraction(vertex.values[value]));
    }
    return fmt::format("\\relpenalty=10000 ${}$", fmt::join(terms, "$,\n$"));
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
      most = std::max(most, 10 + 30 * static_cast<double>(terms.size()));
    for (const Vertex& vertex : sample)
      for (const Rational& x : vertex.point) most = std::max(most, fraction_points(x));
    return most;
  }

  const PolytopeLabels* labels_;
  StepNames names_;
  std::vector<Expression> coordinates_;
};

// A table that breaks across pages and repeats its heading.
Pass latex_table_pass(const Polytope& polytope, Selection selection, double page_points) {
  const PolytopeLabels& labels = polytope.labels();
  const LatexVertices latex(polytope);
  constexpr std::size_t most_columns = 30;
  selection.limit = std::min<std::uint64_t>(selection.limit.value_or(50), 50);
  const bool columns = labels.coordinates() <= most_columns &&
                       latex.points_needed(list_vertices(polytope, selection)) <= page_points;
  const bool rewards = labels.has_rewards();
  const auto paragraph = [](double share) {
    return fmt::format(">{{\\raggedright\\arraybackslash}}p{{{}\\linewidth}}", share);
  };
  const std::string shape =
      columns ? fmt::format("*{{{}}}{{c}}l{}", labels.coordinates(), rewards ? "r" : "")
              : (rewards ? paragraph(0.44) + paragraph(0.22) + paragraph(0.16)
                         : paragraph(0.56) + paragraph(0.28));
  const std::string opening = fmt::format(
      "\\setlength{{\\tabcolsep}}{{5pt}}\\renewcommand{{\\arraystretch}}{{1.4}}\\small\n"
      "\\begin{{longtable}}{{@{{}}l{}@{{}}}}\n\\toprule\n{} & {}{} \\\\\n\\midrule\n\\endhead\n"
      "\\bottomrule\n\\endfoot\n",
      shape, columns ? latex.column_heading() : " & Non-zero entries", latex.meaning_title(),
      rewards ? " & Reward" : "");
  const auto render = [=](const PackedVertex& vertex, std::uint64_t index, std::string& bytes) {
    // Lines of fractions in one cell need the room that rows get.
    bytes += fmt::format("$v_{{{}}}$ & {} & {}", index,
                         columns ? latex.as_columns(vertex)
                                 : "\\baselineskip=1.3\\baselineskip" + latex.as_list(vertex),
                         latex.meaning(vertex.steps));
    if (rewards) bytes += " & $" + breakable_fraction(vertex.reward) + '$';
    bytes += " \\\\\n";
  };
  return {opening, render, "\\end{longtable}\n", true};
}

// Matrices that fill lines as words do, each with its meaning below it.
Pass latex_matrix_pass(const Polytope& polytope) {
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
        index, latex.as_matrix(vertex), latex.meaning(vertex.steps), reward);
  };
  return {"\\raggedright\\lineskiplimit=2ex\\lineskip=2ex\\renewcommand{\\arraystretch}{1.25}\n",
          render, "\\par\n", true};
}

}  // namespace

std::string latex_subject(const Polytope& polytope) {
  const PolytopeLabels& labels = polytope.labels();
  const std::string discount =
      labels.discount < 1 ? " at discount $" + fraction_expression(labels.discount).latex + '$'
                          : "";
  return fmt::format("The polytope ${}${} has dimension {}", polytope_symbol(labels).latex,
                     discount, polytope.dimension());
}

Pass latex_pass(const Polytope& polytope, const Selection& selection, const Integer& count,
                const ListingOptions& options) {
  // The text widths of our standalone page and of the article class.
  Pass pass = options.matrices
                  ? latex_matrix_pass(polytope)
                  : latex_table_pass(polytope, selection, options.standalone ? 490 : 345);
  const bool is_whole = selection.shards == 1 && count != selection.limit.value_or(0);
  const std::string size =
      fmt::format(fmt::runtime(is_whole ? (count == 1 ? " and one vertex." : " and {} vertices.")
                                        : "; here are {} of its vertices."),
                  count.get_str());
  pass.opening =
      fmt::format("{}\\noindent {}{}\\par\\nopagebreak\\medskip\n\\begingroup\n{}",
                  latex_opening(options.standalone), latex_subject(polytope), size, pass.opening);
  pass.closing += fmt::format("\\endgroup\n{}", latex_closing(options.standalone));
  return pass;
}

}  // namespace pomgeo::listing
