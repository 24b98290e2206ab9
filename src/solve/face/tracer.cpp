// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/face/tracer.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <numeric>

namespace pomgeo::solver {
namespace {

void append_exact(std::string& step, double x) {
  std::array<char, 32> text{' '};
  step.append(text.data(), std::to_chars(&text[1], text.end(), x, std::chars_format::hex).ptr);
}

// States go in the model's order, and so do the pairs of each observation.
void append_potential(std::string& step, const Problem& problem, const Potential<double>& numbers) {
  Indices order(problem.state_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t w) { return problem.states[w]; });
  append_exact(step, numbers.gain);
  for (const std::size_t w : order) append_exact(step, numbers.bias[w]);
  for (const double baseline : numbers.baseline) append_exact(step, baseline);
}

}  // namespace

void Proof::flatten(std::vector<std::string>& all) {
  std::ranges::move(steps, std::back_inserter(all));
  if (parts.empty()) all.emplace_back("close");
  for (Proof& part : parts) part.flatten(all);
}

void Tracer::add(std::string_view rule, const Indices& indices, const auto& append_numbers) const {
  if (!is_recording()) return;
  std::string& text = proof_->steps.emplace_back(rule);
  for (const std::size_t index : indices) text += " " + std::to_string(index);
  append_numbers(text);
  text.shrink_to_fit();
  proof_->bytes += text.size() + 2 * sizeof(std::string);
}

Tracer Tracer::part() const {
  return Tracer(is_recording() ? &proof_->parts.emplace_back() : nullptr);
}

void Tracer::replace(Proof proof) const {
  if (is_recording()) *proof_ = std::move(proof);
}

void Tracer::step(std::string_view rule, const Indices& indices) const {
  add(rule, indices, [](std::string&) {});
}

void Tracer::shift(const Direction& direction) const {
  add("shift", {}, [&](std::string& text) {
    for (const auto& [s, a, amount] : direction)
      text += fmt::format(" {} {} {}", s, a, amount.get_str());
  });
}

void Tracer::cut(std::string_view rule, const Problem& problem, const Cut& where) const {
  add(rule, {}, [&](std::string& text) {
    const auto next =
        std::ranges::upper_bound(problem.blocks, where.variable, {}, &Problem::Block::first);
    text += fmt::format(" {} {}", std::prev(next)->observation, problem.actions[where.variable]);
    append_exact(text, where.at);
  });
}

void Tracer::potential(const Problem& problem, const Potential<double>& numbers) const {
  add("potential", {}, [&](std::string& text) { append_potential(text, problem, numbers); });
}

void Tracer::occupancy(const Problem& problem, Index state, int sign, double end,
                       double reward_weight, const Potential<double>& numbers) const {
  add(sign > 0 ? "at-most " : "at-least ", {}, [&](std::string& text) {
    text += std::to_string(problem.states[state]);
    append_exact(text, sign * end);
    append_exact(text, reward_weight);
    append_potential(text, problem, numbers);
  });
}

void Tracer::lifted(const Problem& problem, const ScaledVector& gain, const ScaledVector& bias,
                    const Integer& multiple) const {
  add("lifted", {}, [&](std::string& text) {
    Indices states = problem.states;
    std::ranges::sort(states);
    for (const std::size_t w : states) {
      const Rational g = ratio(gain.numerators[w], gain.denominator);
      const Rational h = ratio(bias.numerators[w], bias.denominator) + multiple * g;
      text += " " + g.get_str() + " " + h.get_str();
    }
  });
}

}  // namespace pomgeo::solver
