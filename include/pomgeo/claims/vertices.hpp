// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
// The claims about vertices. These come from the defining inequalities, by an enumerator that
// knows nothing of cycles or policies.
#include <pomgeo/claims/finding.hpp>

namespace pomgeo {

/// The vertices of Xi are the uniform laws on simple cycles, and its dimension is n (n - 1).
[[nodiscard]] Finding check_kirchhoff(std::size_t states, const Deadline& deadline = {});
/// Beyond 7 states, only the face of Xi on the moves that the model allows.
[[nodiscard]] Finding check_kirchhoff(const Pomdp& model, const ClaimOptions& options = {});
/// Whether two lists hold the same points.
[[nodiscard]] Finding judge_kirchhoff(Matrix vertices, Matrix cycles);

/// Lemma 6: each vertex of J plays at most one action in each state.
[[nodiscard]] Finding check_j_vertices(const Pomdp& model, const ClaimOptions& options = {});
[[nodiscard]] Finding judge_j_vertices(const Pomdp& model, const Matrix& vertices);

}  // namespace pomgeo
