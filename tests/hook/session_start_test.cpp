#include <nlohmann/json.hpp>

#include "carry/brief/briefing.hpp"
#include "carry/os/watchdog.hpp"
#include "carry/text/encoding.hpp"
#include "hook/hook_sandbox.hpp"
#include "support/schema.hpp"

namespace carry::test {

TEST_CASE("session-start: each client's input is read, and answered in its own shape") {
  const HookSandbox box;
  box.add_note_on_store();
  struct Contract {
    std::string client, input, pointer;
  };
  const std::string nested = "/hookSpecificOutput/additionalContext";
  for (
      const Contract& contract : std::vector<Contract>{
          {"claude",
           R"({"session_id":"s","transcript_path":"/t","cwd":"REPO","hook_event_name":"SessionStart","source":"fork","effort":{"level":"high"}})",
           nested},
          {"codex",
           R"({"session_id":"s","transcript_path":null,"cwd":"REPO","hook_event_name":"SessionStart","model":"m","source":"startup"})",
           nested},
          {"gemini",
           R"({"session_id":"s","transcript_path":"","cwd":"REPO","timestamp":"2026-01-01T00:00:00Z","source":"clear"})",
           nested},
          {"cursor",
           R"({"conversation_id":"c","workspace_roots":["REPO"],"hook_event_name":"sessionStart","transcript_path":null})",
           "/additional_context"},
          {"copilot", R"({"sessionId":"s","timestamp":1767225600000,"cwd":"REPO","source":"new"})",
           "/additionalContext"}}) {
    CAPTURE(contract.client);
    os::Command command =
        box.command({"sh", "-c", "exec carry hook session-start --client " + contract.client});
    command.folder = box.top();
    command.input = replace_all(contract.input, "REPO", box.repo());
    const auto done = os::run(command).value();
    CHECK(done.status == 0);
    CHECK(done.err == "");
    CHECK(json_faults("hook-session-start", done.out) == "");
    const std::string text =
        nlohmann::json::parse(done.out).at(nlohmann::json::json_pointer(contract.pointer));
    CHECK_HAS(text, "resumed start");
    CHECK_HAS(text, "1| - Storage lives in `src/store.py`.");
    CHECK(text.find_first_of("<>") == std::string::npos);
  }
}

TEST_CASE("session-start: any standard input gives the same briefing") {
  const HookSandbox box;
  box.add_note_on_store();
  const std::string expected = box.briefing();
  for (const std::string& input : {std::string("not JSON"), std::string(R"({"cwd":)"), std::string("[1]"),
                                   std::string(R"({"cwd":7,"workspace_roots":[{}],"source":[]})"),
                                   std::string(R"({"cwd":"/no/such/folder"})"),
                                   std::string("\xFF\xFE\0\0", 4), std::string(200000, '[')}) {
    CHECK(box.briefing(input) == expected);
  }
  CHECK(box.sh("carry hook session-start <&-") == trim(expected));
  CHECK(box.sh("carry hook session-start </dev/zero") == trim(expected));
}

TEST_CASE("session-start: standard input that is never closed is not waited for") {
  const HookSandbox box;
  box.add_note_on_store();
  box.sh("mkfifo ../input");
  CHECK_HAS(box.sh(R"(exec 3<>../input; echo '{"source": "startup"}' >&3; carry hook session-start <&3)"),
            "resumed start");
  CHECK_HAS(box.sh("exec 3<>../input; CARRY_HOOK_DEADLINE_MS=200 carry hook session-start <&3"),
            "Briefing from `carry`");
}

TEST_CASE("session-start: a repository that never answers still gets a valid reply") {
  const HookSandbox box;
  box.add_note_on_store();
  box.sh("file ../slow/git '#!/bin/sh' 'exec sleep 600'; chmod +x ../slow/git");
  const std::string out =
      box.sh(R"(PATH=$SANDBOX/slow:$PATH CARRY_GIT_SUPPLIER=program CARRY_HOOK_DEADLINE_MS=300 \
                                    carry hook session-start --client claude)");
  CHECK(json_faults("hook-session-start", out) == "");
  CHECK_HAS(out, "time");
  CHECK_LACKS(out, "1 holds");
}

TEST_CASE("briefing: a search that runs out of time is not taken for a full start") {
  const HookSandbox box;
  box.add_note_on_store();
  const auto workspace =
      workspace::open_workspace({.folder = box.repo()}, Deadline(std::chrono::milliseconds(0)));
  const std::string text = brief::briefing(brief::gather_briefing(workspace.value()));
  CHECK_HAS(text, "It is not known whether");
  CHECK_HAS(text, "did not finish in time");
}

TEST_CASE("session-start: without the git program, a clean tree is not vouched for") {
  const HookSandbox box;
  box.sh("write_note <<<'The working tree is clean.'; save_note; file README.md changed");
  const std::string text =
      box.sh(R"sh(real=$(command -v carry); PATH=$SANDBOX/home "$real" hook session-start)sh");
  CHECK_LACKS(text, "1 holds");
  CHECK_HAS(text, "cannot start git");
}

TEST_CASE("the watchdog keeps the last answer of work that hangs or dies") {
  const Deadline patient(std::chrono::minutes(4));
  const auto finished =
      os::watch([](const os::Offer& offer) { offer("first"), offer(std::string(300000, 'x')); }, patient);
  CHECK(finished.end == os::Watched::End::finished);
  CHECK(finished.answer.value().size() == 300000);
  const auto died = os::watch([](const os::Offer& offer) { offer("so far"), std::_Exit(9); }, patient);
  CHECK(died.end == os::Watched::End::failed);
  CHECK(died.answer.value() == "so far");
  const auto thrown = os::watch([](const os::Offer&) { throw std::runtime_error("broken"); }, patient);
  CHECK(thrown.end == os::Watched::End::failed);
  const auto hung = os::watch([](const os::Offer&) { ::pause(); }, Deadline(std::chrono::milliseconds(50)));
  CHECK(hung.end == os::Watched::End::late);
}

TEST_CASE("session-start: a failure is told to the model, with exit status 0") {
  const HookSandbox box;
  std::string cause;
  SUBCASE("no repository") {
    box.sh("rm -rf .git"), cause = "git repository";
  }
  SUBCASE("bad configuration") {
    box.write(".carry.yml", "pined: [x]\n"), cause = "pined";
  }
  SUBCASE("a binary note") {
    box.write("HANDOFF.md", std::string("\x7F"
                                        "ELF\0\0\0\1\2\3",
                                        10)),
        cause = "HANDOFF.md";
  }
  SUBCASE("a pipe for a note") {
    box.sh("mkfifo HANDOFF.md; file .carry.yml 'carry: HANDOFF.md'"), cause = "HANDOFF.md";
  }
  SUBCASE("a missing pinned file") {
    box.write(".carry.yml", "pinned: [rules.md]\n"), cause = "rules.md is missing";
  }
  const auto done = box.carry({"hook", "session-start", "--client", "codex"});
  CHECK(done.status == 0);
  CHECK(json_faults("hook-session-start", done.out) == "");
  CHECK_HAS(done.out, "This briefing is incomplete");
  CHECK_HAS(done.out, cause);
}

TEST_CASE("hook: bad usage exits 0, since 2 would block an agent") {
  const HookSandbox box;
  for (const auto& arguments : std::vector<std::vector<std::string>>{
           {"hook"}, {"hook", "stpo"}, {"hook", "stop", "--client", "other"}, {"hook", "stop", "--what"}}) {
    const auto done = box.carry(arguments);
    CHECK(done.status == 0);
    CHECK(done.out == "");
    CHECK(done.err != "");
  }
}

TEST_CASE("session-start: the stale last line of a 30 KB multi-byte note gets across") {
  const HookSandbox box;
  box.sh("file src/gone.c 'int x;'; record 'Add it'");
  std::string note;
  std::string filler;
  SUBCASE("as a list") {
    filler = "- Größe \"geprüft\" – 日本語の説明 🚀 und weitere Überlegungen\n";
  }
  SUBCASE("as one paragraph") {
    filler = "Größe geprüft, 日本語の説明 🚀 und weitere Überlegungen\n";
  }
  SUBCASE("as one line") {
    filler = "Größe \\geprüft\\ 日本語の説明 🚀 und weitere Überlegungen. ";
  }
  while (note.size() < 30000) note += filler;
  box.write("HANDOFF.md", note + "Next: edit src/gone.c\n");
  box.sh("record 'Save'; git rm -q src/gone.c; record 'Drop it'");
  const auto done = box.carry({"hook", "session-start", "--client", "claude"});
  CHECK(done.out.size() < 9000);
  CHECK(decode(done.out) == done.out);
  CHECK(json_faults("hook-session-start", done.out) == "");
  CHECK_HAS(done.out, "Next: edit ~~src/gone.c~~ [in fact: ");
  CHECK_HAS(done.out, box.sh("tip"));
  CHECK_HAS(done.out, "Left out for room");
  CHECK_HAS(done.out, "HANDOFF.md");
}

TEST_CASE("session-start: the whole output stays under the limit, whatever its escapes take") {
  const HookSandbox box;
  for (const size_t size : {7800U, 8999U, 9000U, 9001U, 9999U, 10000U, 10001U}) {
    std::string note;
    while (note.size() < size) note += "- \"a\"\t\"b\"\t\"c\"\t\"d\"\n";
    box.write("HANDOFF.md", note.substr(0, size));
    const std::string out = box.carry({"hook", "session-start", "--client", "gemini"}).out;
    CHECK(out.size() < 9000);
    CHECK(out.size() > 7500);
    CHECK(json_faults("hook-session-start", out) == "");
  }
}

TEST_CASE("session-start: it reads the role's own note, and changes nothing but its log") {
  const HookSandbox box;
  box.sh(R"(file .carry.yml 'carry: notes/{role}.md'
            file notes/api.md 'Next: finish pagination.'; record 'api'
            file notes/docs.md 'Next: write the guide.'; record 'docs'; touch notes/api.md)");
  const std::string before = box.fingerprint() + box.sh("ls -il .git/index; git for-each-ref");
  const std::string api = box.carry({"hook", "session-start", "--role", "api"}).out;
  CHECK_HAS(api, "finish pagination");
  CHECK_LACKS(api, "the guide");
  CHECK(box.sh("CARRY_ROLE=api carry hook session-start") == trim(api));
  CHECK(box.carry({"hook", "session-start", "notes/api.md"}).out == api);
  const std::string neither = box.briefing();
  CHECK_HAS(neither, "notes/api.md, notes/docs.md");
  CHECK_HAS(neither, "--role");
  CHECK_LACKS(neither, "pagination");
  CHECK_HAS(box.carry({"hook", "session-start", "--role", "qa"}).out,
            "full start: no earlier session left a handoff note (a carry) in notes/qa.md");
  box.sh("rm -r .git/carry");
  CHECK(box.fingerprint() + box.sh("ls -il .git/index; git for-each-ref") == before);
}

TEST_CASE("session-start: the input's folder outranks the project's, so a worktree gets its own note") {
  const HookSandbox box;
  box.sh(R"(file .gitignore .claude; file docs/HANDOFF.md 'On main.'; record 'Save'
            git worktree add -q -b feat/x .claude/worktrees/w; cd .claude/worktrees/w
            file docs/HANDOFF.md 'On feat/x; working tree clean.'; record 'Save there')");
  const std::string text = box.sh(
      R"(echo "{\"cwd\": \"$PWD/.claude/worktrees/w/docs\"}" | CLAUDE_PROJECT_DIR=$PWD carry hook session-start)");
  CHECK_HAS(text, "1✓ On feat/x; working tree clean.");
  CHECK_HAS(text, "2 claims: 2 hold");
  CHECK_HAS(text, "Paths start at " + box.repo() + "/.claude/worktrees/w.");
}

TEST_CASE("session-start: a session gets one briefing, however many hooks run") {
  const HookSandbox box;
  box.add_note_on_store();
  const auto start = [&](const std::string& client, const std::string& fields,
                         const std::string& variables = "") {
    return box.sh(
        fmt::format("echo '{{{}}}' | {} carry hook session-start --client {}", fields, variables, client));
  };
  SUBCASE("a plugin's beside the project's") {
    const std::string fields = R"("session_id":"s","source":"startup")";
    CHECK_HAS(start("claude", fields), "resumed start");
    CHECK(start("claude", fields) == "");
    CHECK_HAS(start("claude", R"("session_id":"t","source":"startup")"), "resumed start");
    CHECK_HAS(start("claude", R"("session_id":"s","source":"clear")"), "resumed start");
  }
  SUBCASE("Copilot CLI runs Claude Code's too") {
    CHECK(
        start("claude", R"("session_id":"s","source":"new","timestamp":"now")", "COPILOT_CLI=1 CLAUDECODE=1")
            .starts_with(R"({"additionalContext":)"));
    CHECK(start("copilot", R"("sessionId":"s","source":"new")", "COPILOT_CLI=1") == "");
    CHECK_HAS(start("claude", R"("session_id":"nested")", "COPILOT_CLI=1 CLAUDECODE=1"),
              "hookSpecificOutput");
  }
  SUBCASE("Cursor does") {
    const std::string fields = R"("conversation_id":"s","cursor_version":"3")";
    CHECK(start("claude", fields).starts_with(R"({"additional_context":)"));
    CHECK(start("cursor", fields) == "");
  }
  SUBCASE("the loop has passed one") {
    const std::string passed = "CARRY_BRIEFED=1 CARRY_BRIEF=$PWD/.git/carry/brief";
    CHECK(start("codex", R"("session_id":"s","source":"startup")", passed) == "");
    CHECK_HAS(start("codex", R"("session_id":"s","source":"compact")", passed), "resumed start");
    CHECK_HAS(start("codex", R"("session_id":"t")", "CARRY_BRIEFED=1 CARRY_BRIEF=/elsewhere/brief"),
              "resumed start");
  }
}

TEST_CASE("session-start: a git directory that cannot be written does not cost the briefing") {
  const HookSandbox box;
  box.add_note_on_store();
  box.write(".git/carry", "in the way");
  CHECK_HAS(box.briefing(R"({"session_id":"s"})"), "resumed start");
}

TEST_CASE("session-start: a fault in the settings costs the check, and not the carry or the rules") {
  const HookSandbox box;
  box.sh("file notes/api.md 'Next: finish pagination.'; file rules.md 'Never push.'");
  for (const std::string fault : {"standng: [TODO.md]", "standing: [TODO.md"}) {
    box.write(".carry.yml", "carry: notes/{role}.md\n" + fault + "\npinned:\n- rules.md\n");
    const auto done = box.carry({"hook", "session-start", "--role", "api"});
    CHECK_HAS(done.out, "This briefing is incomplete: .carry.yml:");
    CHECK_HAS(done.out, "notes/api.md, as written and NOT checked");
    CHECK_HAS(done.out, "finish pagination");
    CHECK_HAS(done.out, "Never push.");
    CHECK_HAS(done.err, ".carry.yml:");
  }
}

TEST_CASE("session-start: a session gets no role's rules but its own") {
  const HookSandbox box;
  box.sh(R"(file .carry.yml 'carry: roles/{role}/CARRY.md' 'pinned: ["roles/{role}/RULES.md", rules.md]'
            for role in api web; do
              file roles/$role/RULES.md "You are the $role role."; file roles/$role/CARRY.md 'Next: rest.'
            done; file rules.md 'Never push.')");
  CHECK_HAS(box.briefing(), "Never push.");
  CHECK_LACKS(box.briefing(), "You are the");
  const std::string by_path = box.carry({"hook", "session-start", "roles/web/CARRY.md"}).out;
  CHECK_HAS(by_path, "You are the web role.");
  CHECK_LACKS(by_path, "You are the api role.");
}

TEST_CASE("hook: input that cannot be read is told of, with the folder that was used instead") {
  const HookSandbox box;
  box.write("../large.json",
            R"({"cwd": "/elsewhere", "prompt": ")" + std::string(size_t{9} << 20U, 'a') + "\"}");
  const std::string briefing = box.sh("carry hook session-start <../large.json");
  CHECK_HAS(briefing, "larger than the limit of 8 MB");
  CHECK_HAS(briefing, "This briefing is for " + box.sh("pwd -P"));
  CHECK_HAS(box.sh("carry hook stop <../large.json 2>&1"), "larger than the limit of 8 MB");
}

}  // namespace carry::test
