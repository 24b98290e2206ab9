// SPDX-License-Identifier: GPL-3.0-or-later
#include <pomgeo/base/error.hpp>
#include <pomgeo/chain/ortner_terms.hpp>
#include <pomgeo/claims/ortner.hpp>
#include <pomgeo/model/families.hpp>
#include <pomgeo/write/describe.hpp>

#include "claims/helpers.hpp"

namespace pomgeo::test {
namespace {

ClaimOptions naming(const Names& policies, const std::string& target = "") {
  ClaimOptions options;
  for (const std::string& word : policies) options.ortner.policies.push_back(parse_word(word));
  if (!target.empty()) options.ortner.target = combination_of(parse_word(target));
  return options;
}

KnownLaws laws_behind(const Finding& finding) {
  KnownLaws known;
  for (const auto& [word, law] : finding.evidence.at("laws").as<Record>().fields()) {
    known.words.push_back(parse_word(word));
    known.laws.push_back(fractions_in(law));
  }
  for (std::size_t i = 0; i < known.words.front().size(); ++i) known.varying.push_back(i);
  return known;
}

const Names example_words{"000", "010", "101", "110"};

TEST_CASE("Ortner's Example 2.2, and a planted error in one of its laws") {
  const ClaimOptions options = naming(example_words, "111");
  const Finding finding = checked("ortner", data_model("ortner-example-2-2"), options);
  const Vector law{ratio(5, 11), ratio(2, 11), ratio(4, 11)};
  CHECK(finding.verdict == Verdict::holds);
  CHECK(fractions_in(finding.evidence.at("formula")) == law);
  CHECK(fractions_in(finding.evidence.at("direct")) == law);

  KnownLaws known = laws_behind(finding);
  std::swap(known.laws[1][0], known.laws[1][1]);
  CHECK(judge_ortner(known, options.ortner.target, law).verdict == Verdict::fails);
}

TEST_CASE("a randomised target has its own law, which the formula does not confuse") {
  ClaimOptions options = naming(example_words);
  options.ortner.target =
      combination_from_lambda({Vector{ratio(1, 3)}, Vector{ratio(1, 2)}, Vector{0}});
  const Finding finding = checked("ortner-randomised", data_model("ortner-example-2-2"), options);
  CHECK(finding.verdict == Verdict::holds);
  const Combination mirrored =
      combination_from_lambda({Vector{ratio(2, 3)}, Vector{ratio(1, 2)}, Vector{1}});
  CHECK(judge_ortner(laws_behind(finding), mirrored, fractions_in(finding.evidence.at("direct")))
            .verdict == Verdict::fails);
}

TEST_CASE("dependent policies are inapplicable, and the dependence shown is one") {
  const std::vector<std::pair<std::string, Names>> cases{
      {"ortner-structural-n4", {"0000", "0100", "1000", "1100", "0011"}},
      {"ortner-affine-independent-n4", {"0000", "0001", "0110", "1010", "1111"}},
      {"ortner-same-data-a", {"000", "001", "110", "111"}},
      {"ortner-transient-a", {"00", "01", "10"}}};
  for (const auto& [name, words] : cases) {
    const Finding finding = checked("ortner", data_model(name), naming(words));
    REQUIRE(finding.verdict == Verdict::inapplicable);
    const KnownLaws known = laws_behind(finding);
    const std::vector<Field>& relation = finding.evidence.at("dependence").as<Record>().fields();
    Matrix total = zero_matrix(known.varying.size(), 2);
    Rational size;
    for (std::size_t j = 0; j < relation.size(); ++j) {
      size += abs(relation[j].value.as<Rational>());
      for (const std::size_t s : known.varying)
        total[s][known.words[j][s]] += relation[j].value.as<Rational>() * known.laws[j][s];
    }
    CHECK(size > 0);
    CHECK(total == zero_matrix(known.varying.size(), 2));
  }
}

TEST_CASE("the formula never fails, with three actions, transient states or several classes") {
  std::size_t held = 0;
  std::size_t inapplicable = 0;
  for (const auto seed : seeds(80)) {
    CAPTURE(seed);
    Random random{seed};
    const Pomdp model = random.model(random.between(2, 4), 2, random.between(2, 3));
    for (const char* claim : {"ortner", "ortner-randomised"}) {
      const Verdict verdict = checked(claim, model).verdict;
      ++(verdict == Verdict::holds ? held : inapplicable);
      REQUIRE((verdict == Verdict::holds || verdict == Verdict::inapplicable));
    }
  }
  CHECK(held > 60);
  CHECK(inapplicable > 0);
}

TEST_CASE("the varying states and the base action choose the chain") {
  const Pomdp model = data_model("ortner-example-2-2");
  const Datum whole = checked("ortner", model, naming(example_words, "011")).evidence.at("direct");
  ClaimOptions options = naming({"00", "01", "11"}, "10");
  options.ortner.varying = {"3", "1"};
  for (const char* base : {"1", "010"}) {
    options.ortner.base = base;
    CHECK(fractions_in(checked("ortner", model, options).evidence.at("formula")) ==
          fractions_in(whole));
  }
}

TEST_CASE("policies that do not fit are refused") {
  const Pomdp model = data_model("ortner-example-2-2");
  for (const Names& words : std::vector<Names>{{"000", "011"},
                                               {"00", "01", "01"},
                                               {"00", "01", "100"},
                                               {"0", "2"},
                                               {"0000", "1000", "0100", "0010", "0001"}})
    CHECK_THROWS_AS(checked("ortner", model, naming(words)), InputError);
  CHECK_THROWS_AS(checked("ortner", model, naming(example_words, "11")), InputError);
  CHECK_THROWS_AS((void)combination_from_lambda({Vector{2}}), InputError);
}

TEST_CASE("too many combinations are sampled, and the result says so") {
  RandomModelOptions family;
  family.states = 20;
  family.actions = 2;
  const Finding finding = checked("ortner", random_model(family, 1));
  CHECK(finding.verdict == Verdict::holds);
  CHECK_FALSE(finding.evidence.at("exhaustive").as<bool>());
}

TEST_CASE("the expansion has the terms that the paper prints") {
  const OrtnerRequest request = naming(example_words, "111").ortner;
  CHECK(describe(expand_ortner(request.policies, request.target))
            .at("numerator")
            .as<Expression>()
            .text ==
        "mu_000(s)*mu_010(s1)*mu_101(s2)*mu_110(s3) - mu_000(s1)*mu_010(s)*mu_101(s2)*mu_110(s3)"
        " - mu_000(s2)*mu_010(s1)*mu_101(s)*mu_110(s3) + mu_000(s1)*mu_010(s3)*mu_101(s2)*mu_110(s)"
        " - mu_000(s3)*mu_010(s1)*mu_101(s2)*mu_110(s)");
  CHECK(describe(expand_ortner({{0}, {1}}, {})).at("denominator").as<Expression>().text ==
        "-lambda1*mu_1(s1) + (lambda1 - 1)*mu_0(s1)");
}

}  // namespace
}  // namespace pomgeo::test
