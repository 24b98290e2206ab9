// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/bilinear_program.hpp>

#include <fmt/format.h>

#include <ostream>

namespace pomgeo {
namespace {

// One term a line, since the format limits their length.
std::string lp_term(const Rational& coefficient, const std::string& variable) {
  return fmt::format("  {} {} {}\n", coefficient < 0 ? '-' : '+', decimal(abs(coefficient), 17),
                     variable);
}

std::string lp_frequency(std::size_t w, std::size_t a) { return fmt::format("x_{}_{}", w, a); }
std::string lp_occupancy(std::size_t w) { return fmt::format("rho_{}", w); }
std::string lp_policy(std::size_t s, std::size_t a) { return fmt::format("pi_{}_{}", s, a); }

void write_flow_constraints(std::ostream& out, const Pomdp& model) {
  std::vector<std::string> inflow(model.state_count());
  for (std::size_t w = 0; w < model.state_count(); ++w)
    for (const std::size_t a : model.actions_in(w))
      for (const auto& [next, p] : model.transition(w, a))
        inflow[next] += lp_term(-model.discount() * p, lp_frequency(w, a));
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    out << " flow_" << w << ":\n"
        << lp_term(1, lp_occupancy(w)) << inflow[w] << "  = "
        << decimal((1 - model.discount()) * model.start()[w], 17) << '\n';
    out << " marginal_" << w << ":\n" << lp_term(-1, lp_occupancy(w));
    for (const std::size_t a : model.actions_in(w)) out << lp_term(1, lp_frequency(w, a));
    out << "  = 0\n";
  }
  out << " total:\n";
  for (std::size_t w = 0; w < model.state_count(); ++w) out << lp_term(1, lp_occupancy(w));
  out << "  = 1\n";
}

void write_policy_constraints(std::ostream& out, const Pomdp& model) {
  for (std::size_t s = 0; s < model.observation_count(); ++s) {
    out << " policy_" << s << ":\n";
    for (const std::size_t a : model.actions_on(s)) out << lp_term(1, lp_policy(s, a));
    out << "  = 1\n";
  }
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    for (const std::size_t a : model.actions_in(w)) {
      out << " sensor_" << w << '_' << a << ":\n" << lp_term(1, lp_frequency(w, a)) << "  + [\n";
      for (const auto& [s, weight] : model.sensor(w))
        out << lp_term(-weight, lp_occupancy(w) + " * " + lp_policy(s, a));
      out << "  ] = 0\n";
    }
  }
}

}  // namespace

void write_bilinear_program(std::ostream& out, const Pomdp& model) {
  out << "\\ pi_s_a is the policy, rho_w the occupancy and x_w_a the frequency, numbered from 0.\n"
      << (model.sense() == Sense::maximise ? "Maximize" : "Minimize") << "\n reward:\n";
  const Rational per_step = model.is_discounted() ? Rational(1 - model.discount()) : 1;
  for (std::size_t w = 0; w < model.state_count(); ++w)
    for (const std::size_t a : model.actions_in(w))
      out << lp_term(model.reward(w, a) / per_step, lp_frequency(w, a));
  out << "Subject To\n";
  write_flow_constraints(out, model);
  write_policy_constraints(out, model);
  out << "Bounds\n";
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    out << " 0 <= " << lp_occupancy(w) << " <= 1\n";
    for (const std::size_t a : model.actions_in(w))
      out << " 0 <= " << lp_frequency(w, a) << " <= 1\n";
  }
  for (std::size_t s = 0; s < model.observation_count(); ++s)
    for (const std::size_t a : model.actions_on(s)) out << " 0 <= " << lp_policy(s, a) << " <= 1\n";
  out << "End\n";
}

}  // namespace pomgeo
