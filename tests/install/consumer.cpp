// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/read/model_file.hpp>
#include <pomgeo/solve/solve.hpp>

#include <iostream>

int main() {
  const pomgeo::ModelFile file = pomgeo::read_model("-");
  const pomgeo::Solution best = pomgeo::solve(file.for_policies());
  std::cout << best.value.decimal(20) << '\n';
}
