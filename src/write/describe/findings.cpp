// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/write/describe.hpp>

namespace pomgeo {
namespace {

Record claim_heading(const Claim& claim) {
  return {{"claim", claim.name}, {"source", claim.source}, {"statement", claim.statement}};
}

Record claim_criterion(const Claim& claim, const Pomdp& model) {
  if (claim.criterion == Claim::Needs::none) return {};
  Record record = describe_criterion(
      claim.criterion == Claim::Needs::average ? model.with_criterion({}) : model);
  if (claim.view == Claim::View::policies) record.add("policy_class", "memoryless stochastic");
  return record;
}

Record describe_family(const RandomModelOptions& family) {
  Record record{{"states", family.states},
                {"observations", family.observations},
                {"actions", family.actions},
                {"successors", family.successors == 0 ? family.states : family.successors},
                {"observations_per_state", family.observations_per_state},
                {"criterion", family.criterion.name()}};
  if (family.criterion.is_discounted()) record.add("discount", family.criterion.discount());
  return record;
}

}  // namespace

Record describe(const Finding& finding) {
  return Record{{"verdict", name_of(finding.verdict)}, {"reason", finding.reason}}.append(
      finding.evidence);
}

Record describe(const Claim& claim, const Finding& finding) {
  return claim_heading(claim).append(describe(finding));
}

Record describe(const Claim& claim, const ModelFile& file, const Finding& finding) {
  const Pomdp& model = claim.view_of(file);
  Record record = claim_heading(claim);
  record.add("verdict", name_of(finding.verdict)).add("reason", finding.reason);
  record.append(claim_criterion(claim, model));
  if (file.is_derived(file.for_policies()))
    record.add("checked_on",
               file.is_derived(model) ? "the derived model" : "the file's own states");
  return record.append(finding.evidence);
}

Record describe(const ModelFile& file, const std::vector<Finding>& findings, bool with_evidence) {
  Table rows;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Claim& claim = all_claims()[i];
    Record row = with_evidence ? describe(claim, file, findings[i])
                               : Record{{"claim", claim.name},
                                        {"verdict", name_of(findings[i].verdict)},
                                        {"reason", findings[i].reason}};
    rows.emplace_back(std::move(row.add("kind", claim.is_property ? "property" : "theorem")));
  }
  return Record{{"claim", "all"}, {"verdict", name_of(overall_verdict(findings))}}
      .append(describe_criterion(file.for_policies()))
      .add("claims", std::move(rows));
}

Record describe(const Claim& claim, const SearchResult& result) {
  Record tally;
  for (const Verdict verdict :
       {Verdict::holds, Verdict::fails, Verdict::inapplicable, Verdict::undecided})
    tally.add(std::string(name_of(verdict)), result.with(verdict));
  Record record = claim_heading(claim);
  record.add("verdict", name_of(result.verdict())).add("models", result.count);
  record.add("tally", std::move(tally)).add("family", describe_family(result.family));
  List seeds;
  for (const std::uint64_t seed : result.undecided_seeds) seeds.emplace_back(Integer(seed));
  if (!seeds.empty()) record.add("first_undecided_seeds", std::move(seeds));
  if (result.smallest) {
    const auto& [model, seed, finding] = *result.smallest;
    record.add("counterexample", Record{{"seed", Integer(seed)},
                                        {"state_count", model.state_count()},
                                        {"observation_count", model.observation_count()},
                                        {"action_count", model.action_count()}}
                                     .append(describe(finding)));
  }
  return record;
}

Record describe(const std::vector<Claim>& claims) {
  Table rows;
  for (const Claim& claim : claims)
    rows.emplace_back(Record{{"claim", claim.name},
                             {"source", claim.source},
                             {"kind", claim.is_property ? "property" : "theorem"},
                             {"statement", claim.statement}});
  return {{"paper", "Montufar, Ghazi-Zahedi and Ay, unless Ortner is named"},
          {"claims", std::move(rows)}};
}

Record describe(const Pomdp& model, const ClosedForm& form) {
  return Record{{"model", model.data().description}}
      .append(describe_criterion(model))
      .add("policy_class", "memoryless stochastic")
      .add("value", form.reward)
      .add("degree", form.reward.polynomial().size() - 1)
      .add("policy", describe_policy(model, form.policy));
}

}  // namespace pomgeo
