// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/pieces.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "claims/support.hpp"

namespace pomgeo {
namespace {

Vector corner_of(const StateFactor& factor, std::size_t a) {
  Vector corner = factor.offset;
  corner.at(a) += factor.scale;
  return corner;
}

// Compares claimed factors with what actual policies play. It knows nothing of how the factors
// were found, nor which observations are ambiguous.
class FactorTests {
 public:
  FactorTests(const Pomdp& model, const Indices& fixed, const std::vector<StateFactor>& factors,
              const ClaimOptions& options)
      : model_(model),
        factors_(factors),
        deadline_(options.deadline),
        free_(claims::observed_except(model, fixed)),
        policy_(claims::theta_of(model, options)) {
    if (factors.size() != model.state_count()) throw InputError("each state needs one factor");
  }

  // A row of G_theta outside its factor. A probability is least where its action is shunned.
  std::optional<Record> stray_row() {
    for (std::size_t a = 0; a < model_.action_count(); ++a) {
      deadline_.check();
      for (const std::size_t s : free_) {
        const Indices& actions = model_.actions_on(s);
        claims::play_alone(policy_, s, actions.front() != a ? actions.front() : actions.back());
      }
      const Matrix image = state_policy(model_, policy_);
      for (std::size_t w = 0; w < image.size(); ++w) {
        const auto& [offset, scale] = factors_[w];
        if (image[w][a] < offset.at(a) || sum(image[w]) != sum(offset) + scale)
          return Record{{"state", model_.states()[w]}, {"played", by_action(image[w])}};
      }
    }
    return std::nullopt;
  }

  // A choice of one corner in each state that its policy misses. That policy plays on each free
  // observation the action chosen for the first state behind it. Both sides are sums of one term
  // for each state's choice, so one choice and all its neighbours decide every other.
  std::optional<Record> missed_corner() {
    std::vector<Indices> led_by(model_.state_count());
    for (const std::size_t s : free_) led_by[model_.states_behind(s).front().index].push_back(s);
    Indices choice(model_.state_count());
    const auto choose = [&](std::size_t w, std::size_t a) {
      choice[w] = a;
      for (const std::size_t s : led_by[w]) claims::play_alone(policy_, s, a);
    };
    for (std::size_t w = 0; w < choice.size(); ++w) choose(w, model_.actions_in(w).front());
    for (std::size_t w = 0; w < choice.size(); ++w) {
      // No other row of the image reads a row of the policy that changes.
      std::set<std::size_t> affected{w};
      for (const std::size_t s : led_by[w])
        for (const SparseEntry& state : model_.states_behind(s)) affected.insert(state.index);
      for (const std::size_t a : model_.actions_in(w)) {
        deadline_.check();
        choose(w, a);
        for (const std::size_t v : affected) {
          const Vector wanted = corner_of(factors_[v], choice[v]);
          if (const Vector played = action_law(model_, policy_, v); played != wanted)
            return Record{{"chosen_state", model_.states()[w]},
                          {"chosen_action", model_.actions()[a]},
                          {"state", model_.states()[v]},
                          {"wanted", by_action(wanted)},
                          {"played", by_action(played)}};
        }
      }
      choose(w, model_.actions_in(w).front());
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Record by_action(const Vector& row) const { return by_name(model_.actions(), row); }

  const Pomdp& model_;
  const std::vector<StateFactor>& factors_;
  Deadline deadline_;
  Indices free_;
  Policy policy_;
};

struct PieceReasons {
  std::string stray;
  std::string missed;
  std::string holds;
};

Finding judge_piece(const Pomdp& model, const Indices& fixed,
                    const std::vector<StateFactor>& factors, const ClaimOptions& options,
                    const PieceReasons& reasons) {
  Record table = Record::named(Layout::table);
  FactorTests tests(model, fixed, factors, options);
  for (std::size_t w = 0; w < factors.size(); ++w)
    table.add(model.states()[w],
              Record{{"offset", factors[w].offset}, {"scale", factors[w].scale}});
  Record evidence{{"theta", claims::describe_theta(model, claims::theta_of(model, options), fixed)},
                  {"factors", std::move(table)}};
  if (const auto row = tests.stray_row())
    return {Verdict::fails, reasons.stray, evidence.append(*row)};
  if (const auto corner = tests.missed_corner())
    return {Verdict::fails, reasons.missed, evidence.append(*corner)};
  return {Verdict::holds, reasons.holds, std::move(evidence)};
}

}  // namespace

std::vector<StateFactor> claimed_factors(const Pomdp& model, const Indices& fixed,
                                         const ClaimOptions& options) {
  const Indices free = claims::observed_except(model, fixed);
  std::vector<StateFactor> factors;
  for (Vector& offset : claims::image_without(model, claims::theta_of(model, options), free))
    factors.push_back({std::move(offset), 0});
  for (const std::size_t s : free)
    for (const auto& [w, chance] : model.states_behind(s)) factors[w].scale += chance;
  return factors;
}

Finding judge_decomposition(const Pomdp& model, const Indices& fixed,
                            const std::vector<StateFactor>& factors, const ClaimOptions& options) {
  return judge_piece(
      model, fixed, factors, options,
      {"A point of G_theta lies outside the product of these factors.",
       "A vertex of the product of these factors lies outside G_theta.",
       "G_theta lies in the product of these factors, and some policy gives each vertex of that "
       "product, so the two are equal. Another theta only translates both."});
}

Finding check_decomposition(const Pomdp& model, const Indices& fixed, const ClaimOptions& options) {
  return judge_decomposition(model, fixed, claimed_factors(model, fixed, options), options);
}

Finding judge_convexity(const Pomdp& model, const Indices& fixed,
                        const std::vector<StateFactor>& factors, const ClaimOptions& options) {
  std::size_t count = 0;
  for (std::size_t w = 0; w < model.state_count(); ++w)
    count += factors.at(w).scale == 0 ? 1 : model.actions_in(w).size();
  Finding finding = judge_piece(
      model, fixed, factors, options,
      {"A point of F_theta lies outside the convex hull of the claimed vertices.",
       "A mixture of the claimed vertices lies outside F_theta.",
       fmt::format("F_theta is exactly the convex hull of {} point{}: it lies in that hull, and "
                   "some policy gives each point of the hull.",
                   count, count == 1 ? "" : "s")});
  finding.evidence.add("vertex_count", count);
  return finding;
}

Finding check_convexity(const Pomdp& model, const Indices& fixed, const ClaimOptions& options) {
  return judge_convexity(model, fixed, claimed_factors(model, fixed, options), options);
}

}  // namespace pomgeo
