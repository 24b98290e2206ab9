// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/claims/closed_form.hpp>
#include <pomgeo/model/describe.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/study/chain_table.hpp>

namespace pomgeo {

Record reset_chain_table(std::size_t observations, std::size_t actions, const Vector& t,
                         const Deadline& deadline) {
  if (t.size() != 1) throw InputError("a table takes one t for every step");
  Record record = describe_criterion(reset_chain(observations, actions, t));
  Table rows;
  // The largest comes first, so that one past the limit is refused at once.
  for (std::size_t k = actions; k > 0; --k) {
    const ClosedForm form = closed_form(reset_chain(observations, k, t), deadline);
    const Datum policy =
        observations == 1 ? Datum(form.policy.front()) : Datum(form.policy, Layout::matrix);
    rows.insert(rows.begin(), Record{{"K", k}, {"policy", policy}, {"reward", form.reward}});
  }
  return record.add("policy_class", "memoryless stochastic").add("optima", std::move(rows));
}

}  // namespace pomgeo
