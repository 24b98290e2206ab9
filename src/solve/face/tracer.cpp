// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/face/tracer.hpp"

#include <array>
#include <charconv>
#include <numeric>

namespace pomgeo::solver {
namespace {

void append_exact(std::string& step, double x) {
  std::array<char, 32> text{};
  step += ' ';
  step.append(text.data(), std::to_chars(text.begin(), text.end(), x, std::chars_format::hex).ptr);
}

// States go in the model's order, and so do the pairs of each observation.
std::string with_potential(std::string step, const Problem& problem,
                           const Potential<double>& potential) {
  Indices order(problem.state_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t w) { return problem.states[w]; });
  append_exact(step, potential.gain);
  for (const std::size_t w : order) append_exact(step, potential.bias[w]);
  for (const double baseline : potential.baseline) append_exact(step, baseline);
  step.shrink_to_fit();
  return step;
}

}  // namespace

void Proof::add(std::string step) {
  bytes_ += step.size() + 2 * sizeof(std::string);
  steps_.push_back(std::move(step));
}

void Proof::add_potential(const Problem& problem, const Potential<double>& potential) {
  add(with_potential("potential", problem, potential));
}

void Proof::add_occupancy(const Problem& problem, Index state, int sign, double end,
                          double reward_weight, const Potential<double>& potential) {
  std::string step = (sign > 0 ? "at-most " : "at-least ") + std::to_string(problem.states[state]);
  append_exact(step, sign * end);
  append_exact(step, reward_weight);
  add(with_potential(std::move(step), problem, potential));
}

void Proof::add_cut(std::string_view word, const Problem& problem, const Cut& cut) {
  const auto block =
      std::ranges::upper_bound(problem.blocks, cut.variable, {}, &Problem::Block::first);
  std::string step = std::string(word) + " " + std::to_string(std::prev(block)->observation) + " " +
                     std::to_string(problem.actions[cut.variable]);
  append_exact(step, cut.at);
  add(std::move(step));
}

void Proof::flatten(std::vector<std::string>& steps) {
  std::ranges::move(steps_, std::back_inserter(steps));
  if (parts_.empty()) steps.emplace_back("close");
  for (Proof& part : parts_) part.flatten(steps);
}

}  // namespace pomgeo::solver
