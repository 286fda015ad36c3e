// The replies are those that the real gh and glab printed: see record.py.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include "carry/base/text.hpp"
#include "support/sandbox.hpp"
#include "support/schema.hpp"

namespace carry::test {
namespace {

// Stands in for gh or glab: logs its call, and prints the next paragraph of a recording.
constexpr std::string_view replayer = R"sh(#!/bin/sh
here=${0%/*}
{ echo "CALL $*"; case $* in *@-) cat ;; esac; echo; } >>"$here/calls"
call=$(awk -v RS= -v n="$(grep -c ^CALL "$here/calls")" 'NR <= n { last = $0 } END { print last }' "$here/recording")
printf '%s\n' "$call" | sed -n 's/^out //p'
printf '%s\n' "$call" | sed -n 's/^err //p' >&2
exit "$(printf '%s\n' "$call" | sed -n 's/^status //p')"
)sh";

class Forge {
 public:
  Forge(std::string program, std::string_view note) : program_(std::move(program)) {
    sandbox.write("../replayer", replayer);
    sandbox.write("../note", note);
    sandbox.sh(
        fmt::format(R"sh(mkdir ../bin; install ../replayer ../bin/{}; ln -s "$(command -v git)" ../bin/git
git remote add origin git@{}.example.test:acme/shop.git; write_note <../note; save_note)sh",
                    program_, program_ == "gh" ? "github" : "gitlab"));
  }

  os::Completed observe(std::string_view situation) const {
    sandbox.sh(fmt::format("cp '{}' ../bin/recording; : >../bin/calls",
                           project_path(fmt::format("fixtures/forge/{}-{}.txt", program_, situation))));
    return observe_with(R"(PATH="$PWD/../bin:$PATH" carry)");
  }

  os::Completed observe_with(std::string_view carry) const {
    return os::run(sandbox.command({"bash", "-c", fmt::format("{} observe forge", carry)})).value();
  }

  /// For each claim about a request: "LINE VERDICT BY: MESSAGE".
  std::string findings() const {
    const std::string output = sandbox.carry({"check", "--format", "json"}).out;
    REQUIRE(json_faults("check", output) == "");
    const auto report = nlohmann::json::parse(output);
    std::string lines;
    for (const auto& claim : report["notes"][0]["claims"]) {
      if (claim["kind"] != "review") continue;
      lines += fmt::format("{} {} {}: {}\n", claim["line"].get<int>(), claim["verdict"].get<std::string>(),
                           claim["by"].is_null() ? "-" : claim["by"].get<std::string>(),
                           claim["message"].get<std::string>());
    }
    return lines;
  }

  std::string calls() const { return sandbox.read("../bin/calls"); }

  Sandbox sandbox;

 private:
  std::string program_;
};

void check_has(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const auto part : parts)
    CHECK_MESSAGE(contains("\n" + text, part), std::string(part), " is not in:\n", text);
}

constexpr std::string_view all_open =
    "- PRs #1, #2, #3, #4, #5, #6 and #9 are open.\n- Issues #7 and #8 are open.\n";

TEST_CASE("a forge's reply settles what is said of requests and issues") {
  const std::vector<std::pair<std::string_view, std::string_view>> lines = {
      {"PR #1 is open and awaits review.", "holds"},
      {"PR #1 is open, and CI is green.", "holds"},
      {"PR #2 is merged.", "holds"},
      {"PR #3 was closed.", "holds"},
      {"PR #3 is not merged.", "holds"},
      {"PR #4 is still a draft.", "holds"},
      {"PR #5 is open and approved.", "holds"},
      {"Changes requested on PR #6.", "holds"},
      {"CI is failing on PR #6.", "holds"},
      {"PR #1 (draft mode for posts) is open.", "holds"},
      {"Issue #7 is open.", "holds"},
      {"PR #2 is open.", "stale"},
      {"PR #3 is in review.", "stale"},
      {"PR #1 is merged.", "stale"},
      {"PR #1 is a draft.", "stale"},
      {"PR #1 is approved.", "stale"},
      {"PR #1 is closed.", "stale"},
      {"PR #5 awaits review.", "stale"},
      {"PR #6 is open with green checks.", "stale"},
      {"Waiting for a review of PR #6.", "stale"},
      {"Issue #8 is still open.", "stale"},
      {"Security owes a review of PR #5.", "suspect"},
      {"Opened draft PR #2.", "suspect"},
      {"PR #4 is open and CI is green.", "unknown"},
      {"PR #9 is open.", "unknown"},
      {"https://github.example.test/other/shop/pull/2 is open.", "unknown"},
  };
  std::string note;
  for (const auto& [line, verdict] : lines) note += fmt::format("- {}\n", line);
  for (const char* program : {"gh", "glab"}) {
    CAPTURE(std::string(program));
    const Forge forge(program, note);
    CHECK_FALSE(contains(forge.findings(), "observation"));
    const auto observed = forge.observe("whole");
    CHECK(observed.status == 1);
    check_has(observed.out + observed.err,
              {"request 6 of acme/shop: open, changes requested, checks failing", "has no number 9"});
    CHECK_FALSE(contains(forge.calls(), "other"));
    const std::string found = forge.findings();
    for (size_t i = 0; i < lines.size(); ++i) {
      const std::string_view verdict = lines[i].second;
      check_has(found, {fmt::format("\n{} {} {}", i + 1, verdict,
                                    is_one_of(verdict, "holds stale") ? "observation" : "")});
    }
  }
}

TEST_CASE("a forge that does not answer leaves the claims unknown, with the cause") {
  for (const char* program : {"gh", "glab"}) {
    const Forge forge(program, all_open);
    for (const auto& [situation, cause] :
         {std::pair("logged-out", "auth login"), std::pair("bad-token", "auth login"),
          std::pair("rate-limited", "rate limit"), std::pair("offline", "cannot be reached")}) {
      const auto observed = forge.observe(situation);
      CHECK(observed.status == 1);
      check_has(observed.out + observed.err, {cause});
      const std::string found = forge.findings();
      for (const auto line : split_lines(found)) check_has(std::string(line), {" unknown -", cause});
    }
    CHECK(forge.observe("partial").status == 1);
    check_has(forge.findings(), {"stale observation: PR #2 is merged",
                                 "unknown -: the state of PR #3 is not known: the reply was partial"});

    forge.sandbox.sh(fmt::format("rm ../bin/{}", program));
    CHECK(forge.observe_with(R"sh(program=$(command -v carry); PATH="$PWD/../bin" "$program")sh").status ==
          1);
    check_has(forge.findings(), {"is not installed"});
  }
}

TEST_CASE("requests are asked about in batches, and GitLab's pages are followed") {
  std::string note;
  for (int number = 1; number <= 60; ++number) note += fmt::format("- PR #{} is open.\n", number);
  const Forge github("gh", note);
  github.observe("whole");
  CHECK(github.sandbox.sh("grep -c ^CALL ../bin/calls") == "2");
  check_has(github.calls(),
            {"--hostname github.example.test -f o=acme -f r=shop", "(number:1)", "(number:60)"});

  const Forge gitlab("glab", all_open);
  gitlab.observe("whole");
  CHECK(gitlab.sandbox.sh("grep -c ^CALL ../bin/calls") == "2");
  check_has(gitlab.calls(), {R"(fullPath:"acme/shop")", R"(after:"4")"});
}

TEST_CASE("a reply overrules no proof, expires, and says nothing against a later line") {
  const Forge forge("gh", "- PR #1 is open.\n- PR #4 is open.\n");
  CHECK(forge.observe("whole").status == 0);
  forge.sandbox.sh(
      "record 'Add the basket (#1)'; echo '- PR #4 is merged.' >>HANDOFF.md; touch -t 209901010000 "
      "HANDOFF.md");
  check_has(forge.findings(), {"1 stale proof", "2 holds observation",
                               "3 unknown -: PR #4 was open, a draft on the forge before"});

  forge.sandbox.sh("echo 'probes: {forge: {max_age: 1s}}' >.carry.yml; sleep 2");
  check_has(forge.findings(), {"2 unknown -: the state of PR #4 is not known: it was last seen as open"});
  const auto report = nlohmann::json::parse(forge.sandbox.carry({"check", "--format", "json"}).out);
  const nlohmann::json hint = {"carry", "observe", "forge"};
  const auto& claims = report["notes"][0]["claims"];
  CHECK(std::count_if(claims.begin(), claims.end(),
                      [&](const auto& claim) { return claim["observe"] == hint; }) == 2);
}

}  // namespace
}  // namespace carry::test
