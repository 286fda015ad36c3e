#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"
#include "support/schema.hpp"

namespace carry::test::ci_test {
namespace {

// Twelve proofs, which is more than GitHub shows, below one suspicion.
constexpr std::string_view outdated_note = R"(
  for n in {1..12}; do file "src/part$n.py" "PART = $n"; done
  record "Add the parts"
  { echo '- [ ] Add a retry budget to the uploader'; echo
    for n in {1..12}; do echo "- Part $n is in \`src/part$n.py\`."; done; } >../note
  write_note 'my notes/HANDOFF.md' <../note
  save_note
  file src/uploader.py 'RETRY_BUDGET = 3'
  record "Add a retry budget to the uploader"
  git mv src/part1.py 'src/[x](y)|<b>{0}.py'
  git rm -q src/part{2..12}.py
  record "Drop the parts"
)";

TEST_CASE("SARIF fits its schema, lists proofs first and keeps a message's text plain") {
  const Sandbox sandbox;
  sandbox.sh(outdated_note);
  const auto done = sandbox.carry({"check", "--format", "sarif", "my notes/HANDOFF.md"});
  CHECK(done.status == 1);
  CHECK(json_faults(CARRY_SARIF_SCHEMA, done.out) == "");
  CHECK(json_faults(CARRY_SARIF_SCHEMA, replace_all(done.out, "\"warning\"", "\"odd\"")) != "");
  const auto results = nlohmann::json::parse(done.out)["runs"][0]["results"];
  REQUIRE(results.size() == 13);
  CHECK(results.back()["level"].get<std::string>() == "warning");
  CHECK(contains(results[0]["message"]["text"].get<std::string>(), R"(src/\[x\](y)|<b>{{0}}.py)"));
  const auto& place = results[0]["locations"][0]["physicalLocation"];
  CHECK(place["artifactLocation"]["uri"].get<std::string>() == "my%20notes/HANDOFF.md");
  CHECK(place["region"]["startLine"].get<int>() == 3);
}

TEST_CASE("the action deepens a shallow checkout, and its summary has every flag") {
  const Sandbox sandbox;
  sandbox.sh(outdated_note);
  const std::string annotations = sandbox.sh(fmt::format(R"(
    git update-ref refs/pull/1/merge HEAD && git reset -q --hard HEAD~3
    git init -q ../runner && cd ../runner && git remote add origin "file://$SANDBOX/repo"
    git fetch -q --depth 1 origin refs/pull/1/merge && git checkout -q FETCH_HEAD
    export RUNNER_TEMP=$SANDBOX GITHUB_STEP_SUMMARY=$SANDBOX/repo/summary SARIF_FILE=$SANDBOX/repo/sarif
    NOTES=$'my notes\n' FAIL_ON=stale '{}' || echo "status $?")",
                                                         project_path(".github/actions/check/run")));
  CHECK(annotations.starts_with("::error file=my notes/HANDOFF.md,line=3,"));
  CHECK(annotations.ends_with("status 1"));
  CHECK(contains(sandbox.read("sarif"), "part12.py"));
  CHECK(sandbox.sh("grep -c 'HANDOFF' summary") == "13");
  CHECK(contains(sandbox.read("summary"), R"(\[x\]\(y\)\|\<b\>)"));
}

}  // namespace
}  // namespace carry::test::ci_test
