// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The papers' families of models, and seeded random ones. Examples are those of Montufar,
// Ghazi-Zahedi and Ay. Each function throws InputError for bad sizes or probabilities.
#include <pomgeo/model/pomdp.hpp>

#include <cstdint>

namespace pomgeo {

/// Example 1: one observation; action w pays 1 in state w and draws a new state uniformly, and any
/// other action pays -1 and stays.
[[nodiscard]] Pomdp guessing_game(std::size_t states);

/// Examples 19 and 22: state uK + k shows observation u, and action k moves it on with probability
/// t[u][k] in (0, 1]; all else leads to state 0. The last state pays 1, and shows the last
/// observation.
[[nodiscard]] Pomdp reset_chain(const Matrix& t);
/// With one t for all, or each row of t in turn. One observation and t = 1 give Example 17.
[[nodiscard]] Pomdp reset_chain(std::size_t observations, std::size_t actions,
                                const Vector& t = {1});

/// Example 2. Its figure was not available, so this is a reconstruction from the text.
[[nodiscard]] Pomdp reconstructed_maze();

/// A random spanning tree on rows x columns rooms, with a cell for each room and each door. The
/// agent sees the walls around it. One cell pays 1 and leads to a uniform cell, as the start does.
[[nodiscard]] Pomdp random_maze(std::size_t rows, std::size_t columns, std::uint64_t seed,
                                const Criterion& criterion = {});

struct RandomModelOptions {
  std::size_t states = 5;
  std::size_t observations = 2;
  std::size_t actions = 3;
  /// Next states of each transition row; 0 is all of them.
  std::size_t successors = 0;
  /// Observations that each state can show. With 1 the states are shared out evenly, and from 2
  /// on they are drawn at random.
  std::size_t observations_per_state = 1;
  Criterion criterion{};
};

/// Probabilities are hundredths, or finer in long rows, and tenths in a noisy sensor. Rewards are
/// hundredths, about normal with variance 1. The start has full support.
[[nodiscard]] Pomdp random_model(const RandomModelOptions& options, std::uint64_t seed);

}  // namespace pomgeo
