// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/export.hpp>

#include <fmt/format.h>

#include <ostream>

namespace pomgeo {
namespace {

// One term a line, since the format limits their length.
std::string lp_term(const Rational& coefficient, const std::string& variable) {
  return fmt::format("  {} {} {}\n", coefficient < 0 ? '-' : '+', decimal(abs(coefficient), 17),
                     variable);
}

std::string lp_policy(std::size_t s, std::size_t a) { return fmt::format("pi_{}_{}", s, a); }

/// A flow that the policy steers: a variable for each state, and one for each of its actions.
struct LpFlow {
  std::string_view state_letter;
  std::string_view pair_letter;
  /// Of the names of its constraints.
  std::string_view prefix;

  [[nodiscard]] std::string at(std::size_t w) const {
    return fmt::format("{}_{}", state_letter, w);
  }
  [[nodiscard]] std::string at(std::size_t w, std::size_t a) const {
    return fmt::format("{}_{}_{}", pair_letter, w, a);
  }
};

constexpr LpFlow lasting_flow{"rho", "x", ""};
constexpr LpFlow transient_flow{"tau", "y", "transient_"};

/// What leaves each state w, less what enters it, is what `rest_of_balance(w)` says.
void write_balance(std::ostream& out, const Pomdp& model, const LpFlow& flow,
                   const auto& rest_of_balance) {
  std::vector<std::string> inflow(model.state_count());
  for (std::size_t w = 0; w < model.state_count(); ++w)
    for (const std::size_t a : model.actions_in(w))
      for (const auto& [next, p] : model.transition(w, a))
        inflow[next] += lp_term(-model.discount() * p, flow.at(w, a));
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    out << ' ' << flow.prefix << "flow_" << w << ":\n"
        << lp_term(1, flow.at(w)) << inflow[w] << rest_of_balance(w) << '\n';
    out << ' ' << flow.prefix << "marginal_" << w << ":\n" << lp_term(-1, flow.at(w));
    for (const std::size_t a : model.actions_in(w)) out << lp_term(1, flow.at(w, a));
    out << "  = 0\n";
  }
}

void write_steering(std::ostream& out, const Pomdp& model, const LpFlow& flow) {
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    for (const std::size_t a : model.actions_in(w)) {
      out << ' ' << flow.prefix << "sensor_" << w << '_' << a << ":\n"
          << lp_term(1, flow.at(w, a)) << "  + [\n";
      for (const auto& [s, weight] : model.sensor(w))
        out << lp_term(-weight, flow.at(w) + " * " + lp_policy(s, a));
      out << "  ] = 0\n";
    }
  }
}

void write_lasting_flow(std::ostream& out, const Pomdp& model) {
  write_balance(out, model, lasting_flow, [&](std::size_t w) {
    return "  = " + decimal((1 - model.discount()) * model.start()[w], 17);
  });
  out << " total:\n";
  for (std::size_t w = 0; w < model.state_count(); ++w) out << lp_term(1, lasting_flow.at(w));
  out << "  = 1\n";
  for (std::size_t s = 0; s < model.observation_count(); ++s) {
    out << " policy_" << s << ":\n";
    for (const std::size_t a : model.actions_on(s)) out << lp_term(1, lp_policy(s, a));
    out << "  = 1\n";
  }
  write_steering(out, model, lasting_flow);
}

// Let P be the policy's chain and L the Cesaro limit of its powers, so that (I - P) L = 0.
// Multiplying rho + tau (I - P) = start by L gives rho L = start L, and rho L = rho since rho is
// stationary. Conversely, tau = start (I - P + L)^-1 solves it. That is the expected number of
// visits on transient states, and adding stationary laws makes it non-negative on the others.
void write_transient_flow(std::ostream& out, const Pomdp& model) {
  write_balance(out, model, transient_flow, [&](std::size_t w) {
    return lp_term(1, lasting_flow.at(w)) + "  = " + decimal(model.start()[w], 17);
  });
  write_steering(out, model, transient_flow);
}

}  // namespace

void write_bilinear_program(std::ostream& out, const Pomdp& model, bool one_class) {
  // With one recurrent class there is one stationary law, whatever the start.
  const bool start_needs_flow = !model.is_discounted() && !one_class;
  out << "\\ pi_s_a is the policy, rho_w the occupancy and x_w_a the frequency, numbered from 0.\n";
  if (start_needs_flow)
    out << "\\ tau_w and y_w_a are a second flow, with no upper bound, from the start to rho.\n"
           "\\ A solver's tolerance can cut that tie, so give its policy to pomgeo evaluate.\n";
  out << (model.sense() == Sense::maximise ? "Maximize" : "Minimize") << "\n reward:\n";
  const Rational horizon = model.criterion().horizon();
  for (std::size_t w = 0; w < model.state_count(); ++w)
    for (const std::size_t a : model.actions_in(w))
      out << lp_term(model.reward(w, a) * horizon, lasting_flow.at(w, a));
  out << "Subject To\n";
  write_lasting_flow(out, model);
  if (start_needs_flow) write_transient_flow(out, model);
  // Any variable that is not listed is at least 0.
  out << "Bounds\n";
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    out << " 0 <= " << lasting_flow.at(w) << " <= 1\n";
    for (const std::size_t a : model.actions_in(w))
      out << " 0 <= " << lasting_flow.at(w, a) << " <= 1\n";
  }
  for (std::size_t s = 0; s < model.observation_count(); ++s)
    for (const std::size_t a : model.actions_on(s)) out << " 0 <= " << lp_policy(s, a) << " <= 1\n";
  out << "End\n";
}

}  // namespace pomgeo
