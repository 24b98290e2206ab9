// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// A page of results as one HTML file, with no script and nothing to fetch.
#include <pomgeo/exact/datum.hpp>

#include <iosfwd>

namespace pomgeo {

struct PageFigure {
  std::string caption;
  /// An <svg> element of our own making, which goes into the page as it is.
  std::string svg;
};

struct PageSection {
  std::string title;
  /// A sentence or two on what the section shows.
  std::string lead;
  Record content;
  std::vector<PageFigure> figures{};
  /// What was left out, and why.
  std::vector<std::string> notes{};
};

struct HtmlPage {
  std::string title;
  std::string description;
  std::vector<PageSection> sections;
};

/// Each section's content is followed by its LaTeX, to copy.
void write_html(std::ostream& out, const HtmlPage& page, std::size_t digits);

}  // namespace pomgeo
