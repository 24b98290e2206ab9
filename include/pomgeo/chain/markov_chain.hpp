// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once
#include <pomgeo/model/criterion.hpp>
// Exact laws and values of a finite Markov chain P, periodic and multichain ones included.
// Every vector has one entry for each state. Each function throws Stopped at the end of its budget.
#include <pomgeo/chain/classes.hpp>
#include <pomgeo/exact/budget.hpp>
#include <pomgeo/exact/matrix.hpp>
#include <pomgeo/exact/real.hpp>
#include <pomgeo/exact/scaled_vector.hpp>

namespace pomgeo {

/// The one stationary law that lives on `states`, which must be a recurrent class.
[[nodiscard]] Vector stationary_law(const Chain& chain, const Indices& states,
                                    const Budget& budget = {});

/// One for each recurrent class, in their order. Every stationary law is a mixture of these.
[[nodiscard]] Matrix stationary_laws(const Chain& chain, const Budget& budget = {});

/// The Cesàro limit of start P^t.
[[nodiscard]] Vector limit_law(const Chain& chain, const Vector& start, const Budget& budget = {});

/// The expected number of visits to each transient state; zero on the recurrent ones.
[[nodiscard]] Vector transient_visits(const Chain& chain, const Vector& start,
                                      const Budget& budget = {});

/// The law d with d = (1 - discount) start + discount d P, for a discount below 1.
[[nodiscard]] Vector occupancy(const Chain& chain, const Vector& start, const Rational& discount,
                               const Budget& budget = {});
[[nodiscard]] ScaledVector scaled_occupancy(const Chain& chain, const Vector& start,
                                            const Rational& discount, const Budget& budget = {});

/// The V with V = reward + discount P V, for a discount below 1.
[[nodiscard]] Vector discounted_values(const Chain& chain, const Vector& reward,
                                       const Rational& discount, const Budget& budget = {});
/// The same over one denominator, which is much cheaper to compute with on a large chain.
[[nodiscard]] ScaledVector scaled_discounted_values(const Chain& chain, const Vector& reward,
                                                    const Rational& discount,
                                                    const Budget& budget = {});

/// gain = P gain and gain + bias = reward + P bias; the bias has mean zero under every
/// stationary law.
struct GainAndBias {
  Vector gain;
  Vector bias;
};
[[nodiscard]] GainAndBias gain_and_bias(const Chain& chain, const Vector& reward,
                                        const Budget& budget = {});

/// `gain_and_bias` and `limit_law` together, which share their solves.
struct LongRun : GainAndBias {
  Vector law;
};
[[nodiscard]] LongRun long_run(const Chain& chain, const Vector& reward, const Vector& start,
                               const Budget& budget = {});

/// The expected reward from `start`.
/// It solves for the reachable states only, and for no long fraction but this one.
[[nodiscard]] Rational expected_reward(const Chain& chain, const Vector& reward,
                                       const Vector& start, const Criterion& criterion,
                                       const Budget& budget = {}, const OnShare& on_share = {});

/// A proved interval around that reward, from a few passes over the chain. It never throws: the
/// deadline only leaves it wider.
[[nodiscard]] Real reward_enclosure(const Chain& chain, const Vector& reward, const Vector& start,
                                    const Criterion& criterion, const Deadline& deadline);

}  // namespace pomgeo
