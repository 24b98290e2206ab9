// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/write/escape.hpp>
#include <pomgeo/write/latex.hpp>
#include <pomgeo/write/result.hpp>

#include <fmt/format.h>

#include <ostream>

#include "write/listing_text.hpp"

namespace pomgeo {
namespace listing {
namespace {

using Forms = std::vector<AffineForm>;

// Each form as its constant and then its coefficients.
void write_form_rows(std::ostream& out, const Forms& forms, std::size_t coordinates,
                     RowWriter::Style style, std::string_view between_forms = "") {
  style.between_rows = style.between;
  const RowWriter writer(style, coordinates + 1, 1);
  for (const AffineForm& form : forms) {
    PackedVertex row{{{0, 0}}, {form.constant}, {}, {}};
    for (const auto& [coordinate, value] : form.linear) {
      row.entries.push_back({coordinate + 1, row.values.size()});
      row.values.push_back(value);
    }
    std::string bytes(&form == forms.data() ? "" : between_forms);
    writer.append(bytes, row);
    out << bytes;
  }
}

void write_json_forms(std::ostream& out, std::string_view key, const Forms& forms,
                      std::size_t coordinates) {
  out << ",\n  \"" << key << "\": [";
  write_form_rows(out, forms, coordinates, {"\n    [\"", "\", \"", "", "\"]"}, ",");
  out << "\n  ]";
}

void write_cdd_facets(std::ostream& out, const Polytope& polytope, const LinearSystem& system) {
  const std::size_t equations = system.equations.size();
  out << cdd_comment(polytope) << "H-representation\nlinearity " << equations;
  for (std::size_t i = 1; i <= equations; ++i) out << ' ' << i;
  out << fmt::format("\nbegin\n{} {} rational\n", equations + system.inequalities.size(),
                     system.coordinates + 1);
  for (const Forms* forms : {&system.equations, &system.inequalities})
    write_form_rows(out, *forms, system.coordinates, {"", " ", "", "\n"});
  out << "end\n";
}

void write_polymake_facets(std::ostream& out, const LinearSystem& system) {
  out << open_polymake();
  write_json_forms(out, "AFFINE_HULL", system.equations, system.coordinates);
  // For polymake a point has one facet, the empty face.
  write_json_forms(out, "FACETS",
                   system.inequalities.empty() ? Forms{{1, {}}} : system.inequalities,
                   system.coordinates);
  out << "\n}\n";
}

void write_text_facets(std::ostream& out, const Polytope& polytope, const LinearSystem& system,
                       const Record& heading) {
  write_result(out, heading, {});
  const Record relations = describe(polytope, system);
  for (const auto& [key, list] : relations.fields()) {
    out << '\n' << key << ":\n";
    for (const Datum& relation : list.as<List>())
      out << "  " << terminal_text(relation.as<Expression>().text) << '\n';
  }
}

// Relations as running text, in which TeX breaks lines and pages.
void write_latex_facets(std::ostream& out, const Polytope& polytope, const LinearSystem& system,
                        bool standalone) {
  const Record relations = describe(polytope, system);
  const auto write_list = [&](std::string_view key) {
    out << "\\par\\nopagebreak\\medskip\\begingroup\\raggedright\\leftskip=4em\\parindent=-2em\n"
           "\\relpenalty=10000 \\parskip=2pt\n";
    for (const Datum& relation : relations.at(key).as<List>())
      out << '$' << relation.as<Expression>().latex << "$\\par\n";
    out << "\\endgroup\\medskip\n";
  };
  out << latex_opening(standalone) << "\\noindent " << latex_subject(polytope)
      << ". Its affine hull is given by\n";
  write_list("equations");
  if (!system.inequalities.empty()) {
    out << "\\noindent and its " << system.inequalities.size() << " facets by\n";
    write_list("facets");
  }
  out << latex_closing(standalone);
}

}  // namespace
}  // namespace listing

void write_facets(std::ostream& out, const Polytope& polytope, const LinearSystem& facets,
                  const ListingOptions& options) {
  using namespace listing;
  const std::size_t size = facets.coordinates;
  const bool is_dense =
      options.format != ListingFormat::text && options.format != ListingFormat::latex;
  const std::size_t entries = (facets.equations.size() + facets.inequalities.size()) * size;
  if (is_dense && entries > Selection::most_vertices)
    throw InputError(fmt::format(
        "these facets are a matrix of {} entries, over the limit of {}; --format text is sparse",
        entries, Selection::most_vertices));
  const Record heading = heading_of(polytope, options).add("count", facets.inequalities.size());
  switch (options.format) {
    case ListingFormat::text:
      return write_text_facets(out, polytope, facets, heading);
    case ListingFormat::latex:
      return write_latex_facets(out, polytope, facets, options.standalone);
    case ListingFormat::cdd:
      return write_cdd_facets(out, polytope, facets);
    case ListingFormat::polymake:
      return write_polymake_facets(out, facets);
    case ListingFormat::json:
      out << open_json(heading);
      write_json_forms(out, "equations", facets.equations, size);
      write_json_forms(out, "facets", facets.inequalities, size);
      out << "\n}\n";
      return;
    case ListingFormat::csv:
      out << "kind,constant," << csv_coordinates(polytope.labels());
      write_form_rows(out, facets.equations, size, {"equation,", ",", "", "\n"});
      write_form_rows(out, facets.inequalities, size, {"facet,", ",", "", "\n"});
  }
}

}  // namespace pomgeo
