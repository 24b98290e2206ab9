// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/chart.hpp>
#include <pomgeo/write/export.hpp>
#include <pomgeo/write/plots.hpp>
#include <pomgeo/write/polytope.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <tuple>
#include <utility>

namespace pomgeo {
namespace {

Record family_heading(const PolicyFamily& family) {
  return {{"family", family_names.at(static_cast<std::size_t>(family.kind))},
          {"size", family.size},
          {"parameters", exact_count(parameter_count(family))}};
}

/// {observation: {action: weight}}, with zeros and empty rows left out.
Record pair_weights(const Pomdp& model, const Matrix& table) {
  return describe_pairs(model, model.observations(), support_of(table), table);
}

/// The largest size that is never missed, which is one less than the smallest miss.
Record describe_miss(const Pomdp& model, const SmallestMiss& miss, const std::string& question) {
  Record record{{"question", question}};
  if (!miss.at_most) return record.add("answer", "all").add("reason", "there is no dependence");
  const auto below = [](std::size_t size) { return static_cast<std::int64_t>(size) - 1; };
  if (miss.decided())
    record.add("answer", below(miss.at_least));
  else
    record.add("at_least", below(miss.at_least)).add("at_most", below(*miss.at_most));
  return record.add("lower_bound_by", miss.by_theorem ? "the cited theorem" : "exhaustive search")
      .add("upper_bound_by",
           "these weights, which cancel every statistic; the negative ones are "
           "on a set that is missed")
      .add("witness", pair_weights(model, miss.witness));
}

Record estimated_policy(const Pomdp& model, const Learned& learned, std::size_t run) {
  std::vector<Doubles> policy;
  for (const Vector& exact : learned.policies[run]) {
    Doubles& row = policy.emplace_back();
    for (const Rational& x : exact) row.push_back(std::stod(decimal(x, 15)));
  }
  return describe_policy(model, policy, learned.family.face);
}

Record learning_summary(const Learned& learned) {
  const auto [least, most] = std::ranges::minmax(learned.rewards);
  return family_heading(learned.family)
      .add("while_learning", learned.mean_sampled())
      .add("final_mean", *learned.curve.back().reward)
      .add("final_min", least.get_d())
      .add("final_max", most.get_d());
}

Table describe_curve(const Learned& learned) {
  Table points;
  for (const CurvePoint& point : learned.curve)
    points.emplace_back(Record{{"iteration", point.iteration},
                               {"sampled", point.sampled},
                               {"reward", point.reward ? Datum(*point.reward) : Datum()}});
  return points;
}

/// The optimum if it is proved, and else the solver's bound, with its name.
std::pair<std::string, double> best_possible(const Solution& solution) {
  if (solution.status == SolveStatus::optimal) return {"optimum", solution.value.to_double()};
  return {"bound", solution.bound.get_d()};
}

figure::Words size_label(const PolicyFamily& family) {
  constexpr std::array letters{"k", "d", "k", "d", "h"};
  return figure::letter(letters.at(static_cast<std::size_t>(family.kind))) +
         figure::sign(" = ", "=") + std::to_string(family.size);
}

/// Among all runs of all families.
Record best_learning_run(const Pomdp& model, const std::vector<Learned>& families) {
  const int sign = model.sense() == Sense::maximise ? 1 : -1;
  const Learned* best = &families.front();
  std::size_t best_run = 0;
  for (const Learned& learned : families)
    for (std::size_t run = 0; run < learned.rewards.size(); ++run)
      if (sign * learned.rewards[run] > sign * best->rewards[best_run])
        std::tie(best, best_run) = std::pair(&learned, run);
  return {{"best_size", best->family.size},
          {"best_reward", best->rewards[best_run].get_d()},
          {"policy", estimated_policy(model, *best, best_run)}};
}

}  // namespace

Record describe(const PolicyFamily& family, const FamilyDimension& dimension) {
  Record record = family_heading(family);
  record.add("paper_count", exact_count(published_parameter_count(family)));
  if (dimension.at_least == dimension.at_most) return record.add("dimension", dimension.at_most);
  return record.add("dimension_at_least", dimension.at_least)
      .add("dimension_at_most", dimension.at_most);
}

Record describe(const Pomdp& model, const Reachability& reachability) {
  Record record{{"support_reachable", reachability.reachable},
                {"whole_face_reachable", reachability.whole_face}};
  if (reachability.reachable)
    return record.add("reason", "along this direction of the parameters only the support survives")
        .add("direction", reachability.direction);
  return record
      .add("reason",
           "these weights cancel every statistic and sum to 0 on each observation, yet "
           "off the support none is negative and some are positive")
      .add("witness", pair_weights(model, reachability.obstruction));
}

Record describe_neighbourliness(const Pomdp& model, const SmallestMiss& non_face,
                                const SmallestMiss& missed) {
  return {
      {"neighbourliness",
       describe_miss(model, non_face, "the largest j such that any j pairs span a simplex face")},
      {"closure", describe_miss(model, missed,
                                "the largest m such that the closure holds every m-stochastic "
                                "policy; -1 if it misses a deterministic one")}};
}

Record describe(const Pomdp& model, const LearningComparison& comparison, bool with_curves) {
  const auto& [options, families, optimum] = comparison;
  Record record = describe_criterion(model);
  record.add("policy_class", "memoryless stochastic")
      .add("method",
           fmt::format("GPOMDP in floating point: {} runs of {} iterations of {} steps, with rate "
                       "{}, trace {}, spread {} and seed {}",
                       options.runs, options.iterations, options.steps, options.rate,
                       options.trace_for(model), options.spread, options.seed));
  if (optimum.status == SolveStatus::optimal)
    record.add("optimum", optimum.value);
  else
    record.add("solver_value", optimum.value).add("bound", optimum.bound);
  Table summaries;
  for (const Learned& learned : families) {
    Record summary = learning_summary(learned);
    if (with_curves) summary.add("curve", describe_curve(learned));
    summaries.emplace_back(std::move(summary));
  }
  return record.add("families", std::move(summaries)).append(best_learning_run(model, families));
}

figure::Scene figure::plot_learning(const LearningComparison& comparison) {
  const bool evaluated = comparison.families.front().curve.front().reward.has_value();
  const auto [name, level] = best_possible(comparison.optimum);
  figure::LineChart chart{"Learning curves", "iteration", evaluated ? "reward" : "sampled reward"};
  chart.levels.push_back({name, level});
  for (const Learned& learned : comparison.families) {
    figure::Points points;
    for (const CurvePoint& point : learned.curve)
      points.push_back(
          {static_cast<double>(point.iteration), evaluated ? *point.reward : point.sampled});
    chart.series.push_back({size_label(learned.family), std::move(points)});
  }
  return figure::draw(chart);
}

void write_learning_csv(std::ostream& out, const LearningComparison& comparison) {
  const auto [name, level] = best_possible(comparison.optimum);
  out << "family,size,iteration,sampled,reward," << name << '\n';
  for (const Learned& learned : comparison.families)
    for (const CurvePoint& point : learned.curve)
      out << fmt::format("{},{},{},{},{},{}\n",
                         family_names.at(static_cast<std::size_t>(learned.family.kind)),
                         learned.family.size, point.iteration, point.sampled,
                         point.reward ? fmt::to_string(*point.reward) : "", level);
}

}  // namespace pomgeo
