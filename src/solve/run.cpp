// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/run.hpp"

#include <pomgeo/base/error.hpp>

#include "solve/bound/bernstein.hpp"

namespace pomgeo::solver {
namespace {

// The effort after which a search that has met rival classes tries Bernstein's bounds.
constexpr double patience = 3000;
// Those close the gap further than the search, since they are not tried again.
constexpr double bernstein_tolerance = 1e-10;

}  // namespace

Run::Run(const Pomdp& model, const Scale& scale, const SolveOptions& options, Search::Rules rules,
         Incumbent& incumbent, Proof* proof)
    : scale_(scale),
      options_(options),
      rules_(std::move(rules)),
      incumbent_(incumbent),
      search_(model, scale, options, rules_, incumbent),
      candidates_(model, scale, options, incumbent),
      finisher_(scale, search_, incumbent, candidates_, options.deadline, rules_.keep_ties) {
  try {
    search_.add_face(options.support.value_or(full_support(model)), proof);
  } catch (const Stopped& stop) {
    stopped_ = stop.what();
  }
}

std::string Run::obstacle() const {
  return search_.is_proof_full() ? "the file reached its greatest size" : stopped_;
}

void Run::update_bound() {
  double highest = search_.bound();
  for (const auto& node : leftovers_) highest = std::max(highest, node->bound);
  if (has_discarded_) highest = std::max(highest, rounded_up(candidates_.bound()));
  bound_ = std::min(bound_, highest);
}

// Whether Bernstein's bounds did better on this problem than the search's `bound`.
bool Run::replace_by_bernstein(const Problem& problem, double bound, double tolerance) {
  if (!tried_by_bernstein_.insert(&problem).second) return false;
  Proof* recorded = search_.proof_of(&problem);
  Proof proof;
  auto left = bound_open_faces(problem, scale_, tolerance, incumbent_, open_faces_,
                               recorded != nullptr ? &proof : nullptr, options_.deadline);
  if (!left || std::ranges::any_of(*left, [&](auto& node) { return node->bound > bound; }))
    return false;
  std::ranges::move(*left, std::back_inserter(leftovers_));
  if (recorded != nullptr) *recorded = std::move(proof);
  return has_discarded_ = true;
}

void Run::bound_open_by_bernstein(double tolerance) {
  if (rules_.keep_ties) return;
  Nodes open = search_.take_open();
  std::ranges::stable_sort(open, std::greater{}, [](const auto& node) { return node->bound; });
  std::set<const Problem*> replaced;
  for (auto& node : open) {
    const double enough = incumbent_.estimate() * (1 + 2 * tolerance);
    if (replace_by_bernstein(*node->problem, std::max(node->bound, enough), tolerance))
      replaced.insert(node->problem);
    if (!replaced.contains(node->problem)) search_.reopen(std::move(node));
  }
  update_bound();
}

bool Run::advance(double tolerance, double effort) {
  const auto search = [&](double allowed) {
    const bool reached = search_.run(tolerance, allowed);
    update_bound();
    return reached;
  };
  // With a gap there is no exact finish to resolve the stuck nodes.
  const bool reached = search(std::min(effort, patience));
  if (reached && !(rules_.gap && search_.has_stuck_nodes())) return true;
  if (search_.met_rival_classes() && !options_.deadline.expired())
    bound_open_by_bernstein(rules_.gap ? std::min(rules_.gap->get_d() / 4, 1e-7)
                                       : bernstein_tolerance);
  return search(effort);
}

void Run::close_gap() {
  try {
    if (stopped_.empty() && !advance(0, infinity)) options_.deadline.check();
  } catch (const Stopped& stop) {
    stopped_ = stop.what();
  }
}

// Whether that added a face.
bool Run::resolve_open() {
  has_discarded_ = true;
  const std::size_t faces = search_.face_count();
  finisher_.resolve(leftovers_);
  Nodes open = search_.take_open();
  finisher_.resolve(open);
  for (auto& node : open) search_.reopen(std::move(node));
  return search_.face_count() > faces;
}

// A bound can be tight on a wide region, which the search then has no reason to cut.
// False if there are too many regions to halve.
bool Run::halve_open() {
  constexpr std::size_t most_halved = 64;
  Nodes open = search_.take_open();
  const bool few = open.size() <= most_halved;
  for (auto& node : open) {
    if (const std::optional<Cut> cut = few ? node->region.halving() : std::nullopt) {
      node->bound = 2;  // So that the search examines both halves.
      auto above = std::make_unique<Node>(*node);
      cut->keep_below(node->region);
      cut->keep_above(above->region);
      search_.reopen(std::move(above));
    }
    search_.reopen(std::move(node));
  }
  return few;
}

bool Run::run_stage(double tolerance, double effort) {
  do {
    if (!advance(tolerance, effort)) return false;
  } while (resolve_open());
  return true;
}

// Each stage narrows the open regions, which makes them easier to resolve. Around isolated optima
// the later stages cost about as much as the first. If they cost far more, there is a ridge.
bool Run::exhaust() {
  double effort = infinity;
  bool going = true;
  for (const double tolerance : {1e-6, 1e-8, 1e-10, 1e-12}) {
    going = going && run_stage(tolerance, effort) && !search_.is_exhausted();
    if (effort == infinity) effort = 10 * search_.effort() + 2 * patience;
  }
  for (int round = 0; round < 30 && going; ++round)
    going = halve_open() && run_stage(1e-12, effort) && !search_.is_exhausted();
  options_.deadline.check();
  if (!search_.is_exhausted()) bound_open_by_bernstein(bernstein_tolerance);
  if (!search_.is_exhausted()) return false;
  while (resolve_open())
    if (!search_.run(bernstein_tolerance, effort)) return false;
  return search_.is_exhausted() && leftovers_.empty();
}

std::vector<Candidate> Run::find_optima() {
  try {
    if (!stopped_.empty() || !exhaust()) return {};
    search_.report_progress(true);
    std::vector<Candidate> best = candidates_.best(rules_.keep_ties);
    // The cutoff came from an estimate, so check that what it discarded was lower.
    if (compare(best.front().level, Real(search_.cutoff())) != 1) return {};
    return best;
  } catch (const Stopped& stop) {
    stopped_ = stop.what();
    return {};
  }
}

}  // namespace pomgeo::solver
