// SPDX-License-Identifier: GPL-3.0-or-later
#include <sstream>

#include "solve/models.hpp"

namespace pomgeo {
namespace {

std::string smt(const Rational& x) {
  const std::string size =
      "(/ " + Integer(abs(x.get_num())).get_str() + " " + x.get_den().get_str() + ")";
  return x < 0 ? "(- " + size + ")" : size;
}

// For two actions, where p_s is the probability of the first. Asks for a policy above `threshold`.
std::string question(const Pomdp& model, const Rational& threshold) {
  std::ostringstream text;
  text << "(reset)";
  for (std::size_t s = 0; s < model.observation_count(); ++s) {
    const int most = model.actions_on(s).front() == 0 ? 1 : 0;
    text << "(declare-const p" << s << " Real)(assert (<= 0 p" << s << " " << most << "))";
  }
  for (std::size_t w = 0; w < model.state_count(); ++w) text << "(declare-const v" << w << " Real)";
  const auto action_value = [&](std::size_t w, std::size_t a) {
    std::string terms = "(+ 0 " + smt(model.reward(w, a));
    for (const auto& [next, p] : model.transition(w, a))
      terms += " (* " + smt(model.discount() * p) + " v" + std::to_string(next) + ")";
    return terms + ")";
  };
  std::string value = "(+ 0";
  for (std::size_t w = 0; w < model.state_count(); ++w) {
    text << "(assert (= v" << w << " (+ 0";
    for (const auto& [s, weight] : model.sensor(w))
      text << " (* " << smt(weight) << " (+ (* p" << s << " " << action_value(w, 0) << ") (* (- 1 p"
           << s << ") " << action_value(w, 1) << ")))";
    text << ")))";
    value += " (* " + smt(model.start()[w]) + " v" + std::to_string(w) + ")";
  }
  text << "(assert (> " << value << ") " << smt(threshold) << "))(check-sat-using qfnra-nlsat)\n";
  return text.str();
}

}  // namespace

TEST_CASE("Z3 finds a policy just below the optimum, and none above it") {
  if (!test::has_program("z3")) return;
  std::string questions;
  std::string answers;
  for (const auto seed : test::seeds(80)) {
    test::Random random{seed};
    const Pomdp model = random.model(2 + seed % 2, 2 - seed % 2, 2, random.discount());
    const Solution solution = test::proved_optimum(model);
    questions += question(model, solution.bound) + question(model, solution.bound - power(10, -15));
    answers += "unsat\nsat\n";
  }
  CHECK(test::run_program({"z3", "-in", "-T:120"}, questions).out == answers);
}

}  // namespace pomgeo
