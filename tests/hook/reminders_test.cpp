#include <nlohmann/json.hpp>

#include "carry/app/hook/transcript.hpp"
#include "hook/hook_sandbox.hpp"
#include "support/schema.hpp"

namespace carry::test {
namespace {

std::string usage_row(size_t tokens, std::string_view more = {}) {
  return fmt::format(
      R"({{"type":"assistant",{}"message":{{"usage":{{"input_tokens":{},"cache_read_input_tokens":{},"output_tokens":50}}}}}})"
      "\n",
      more, tokens / 4, tokens - tokens / 4);
}

constexpr const char* boundary_row =
    R"({"type":"system","subtype":"compact_boundary","compactMetadata":{"postTokens":12000}})"
    "\n";

size_t tokens_of(const std::string& transcript) {
  return hook::context_size(transcript).tokens.value_or(0);
}

struct RunningSession : HookSandbox {
  RunningSession() { write(".carry.yml", "context_tokens: 350000\n"), write("HANDOFF.md", "Next: go on.\n"); }

  void append(const std::string& rows) {
    transcript += rows;
    write("../transcript.jsonl", transcript);
  }
  std::string call(const std::string& event, const std::string& fields = R"("session_id":"one")",
                   const std::string& client = "claude") const {
    const auto done = carry({"hook", event, "--client", client},
                            fmt::format(R"({{{},"transcript_path":"{}/transcript.jsonl"}})", fields, top()));
    CHECK(done.status == 0);
    CHECK(done.err == "");
    if (!done.out.empty() && client != "plain") CHECK(json_faults("hook-" + event, done.out) == "");
    return done.out;
  }
  std::string stop(const std::string& fields = R"("session_id":"one")",
                   const std::string& client = "claude") const {
    return call("stop", fields, client);
  }
  std::string start(const std::string& source) const {
    return call("session-start", fmt::format(R"("session_id":"one","source":"{}")", source));
  }
  void rewrite_carry() const { write("HANDOFF.md", "Next: go further.\n"); }

  std::string transcript;
};

}  // namespace

TEST_CASE("transcript: the context is the main agent's last request") {
  const std::string rows =
      usage_row(90000) +
      R"({"type":"assistant","message":{"usage":{"input_tokens":400000,"iterations":[{"type":"message","input_tokens":199000},)"
      R"({"type":"message","input_tokens":1000,"cache_creation_input_tokens":200000},{"type":"advisor_message","input_tokens":7}]}}})"
      "\n" +
      usage_row(900000, R"("isSidechain":true,)") + usage_row(800000, R"("isApiErrorMessage":true,)") +
      usage_row(0) +
      R"({"type":"user","toolUseResult":{"usage":{"input_tokens":700000}},"text":"compact_boundary"})"
      "\n";
  CHECK(tokens_of(rows + usage_row(500000).substr(0, 70)) == 201000);
  CHECK_FALSE(hook::records_compaction(rows));
  CHECK(tokens_of(rows + boundary_row) == 12000);
  CHECK(tokens_of(rows + boundary_row + usage_row(15000)) == 15000);
  CHECK(hook::records_compaction(rows + boundary_row + usage_row(15000)));
  const auto unmeasured = hook::context_size(rows + R"({"type":"system","subtype":"compact_boundary"})");
  CHECK(unmeasured.found);
  CHECK_FALSE(unmeasured.tokens.has_value());
}

TEST_CASE("transcript: the other clients' rows are read") {
  const std::string codex =
      R"({"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":{"total_tokens":9000000},)"
      R"("last_token_usage":{"input_tokens":80000,"total_tokens":81000}}}})"
      "\n"
      R"({"type":"event_msg","payload":{"type":"token_count","info":null}})"
      "\n";
  CHECK(tokens_of(codex) == 81000);
  CHECK(tokens_of(codex + R"({"type":"compacted","payload":{}})") == 0);
  CHECK(tokens_of(R"({"type":"gemini","tokens":{"input":70000,"cached":60000,"total":70500}})"
                  "\r\n"
                  R"({"$set":{}})") == 70000);
  const std::string copilot =
      R"({"type":"session.usage_record","data":{"usage":{"inputTokens":60000}}})"
      "\n"
      R"({"type":"session.usage_record","data":{"usage":{"inputTokens":5,"initiator":"sub-agent"}}})"
      "\n";
  CHECK(tokens_of(copilot) == 60000);
  CHECK(tokens_of(
            copilot +
            R"({"type":"session.compaction_complete","data":{"success":true,"postCompactionTokens":900}})") ==
        900);
}

TEST_CASE("transcript: what is not recognised is unknown, not zero") {
  for (const char* bytes :
       {"", "\n\n", "tokens\"", R"({"tokens":5})", R"(["tokens"])",
        R"({"type":"assistant","message":{"usage":{"input_tokens":-4}}})",
        R"({"type":"assistant","message":{"usage":{"input_tokens":"9","iterations":3}}})"}) {
    CHECK_FALSE(hook::context_size(bytes).tokens.has_value());
  }
}

TEST_CASE("stop: a session is reminded once, and again after each compaction") {
  RunningSession session;
  session.append(usage_row(350000));
  CHECK(session.stop() == "");
  session.append(usage_row(360000));
  CHECK_HAS(session.stop(), "`carry save HANDOFF.md`");
  session.append(usage_row(370000));
  CHECK(session.stop() == "");
  CHECK_HAS(session.stop(R"("session_id":"two")"), "370000 tokens");

  SUBCASE("seen at a stop") {
    session.append(boundary_row), static_cast<void>(session.stop());
  }
  SUBCASE("within one turn") {
    session.append(boundary_row);
  }
  SUBCASE("told to session-start") {
    session.start("compact");
  }
  session.append(usage_row(355000));
  CHECK_HAS(session.stop(), "355000 tokens");
  CHECK(session.stop() == "");
}

TEST_CASE("stop: each client is answered in its own shape") {
  RunningSession session;
  session.append(usage_row(360000));
  const auto reply = [&](const std::string& client, const std::string& id_key) {
    const std::string out = session.stop(fmt::format(R"("{}":"{}")", id_key, client), client);
    return nlohmann::json::parse(out);
  };
  CHECK(reply("claude", "session_id").value("decision", "") == "block");
  CHECK(reply("codex", "session_id").value("decision", "") == "block");
  CHECK(reply("gemini", "session_id").value("decision", "") == "deny");
  CHECK(reply("cursor", "conversation_id").contains("followup_message"));
  const std::string camel_case =
      fmt::format(R"({{"sessionId":"c","transcriptPath":"{}/transcript.jsonl"}})", session.top());
  CHECK(session.carry({"hook", "stop", "--client", "copilot"}, camel_case)
            .out.starts_with(R"({"decision":"block")"));
  CHECK(session.stop(R"("session_id":"p")", "plain").starts_with("This session's context"));
}

TEST_CASE("stop: it is silent when a turn must end, or nothing can be measured") {
  RunningSession session;
  CHECK(session.stop() == "");
  session.sh("mkfifo ../transcript.jsonl");
  CHECK(session.stop() == "");
  session.sh("rm ../transcript.jsonl");
  session.append("plain words\n");
  CHECK(session.stop() == "");
  session.append(usage_row(360000));
  for (const char* fields : {R"("stop_hook_active":true)", R"("loop_count":1)", R"("status":"aborted")"})
    CHECK(session.stop(fields) == "");
  session.sh("rm .carry.yml");
  CHECK(session.stop() == "");
}

TEST_CASE("stop: only the tail of a transcript is read, however far back its last usage lies") {
  RunningSession session;
  session.write("../rows", "\n" + usage_row(360000) + R"({"type":"user","text":")" +
                               std::string(1 << 20, 'x') + "\"}\n");
  session.sh(
      "cd ..; dd if=/dev/null of=transcript.jsonl bs=1048576 seek=200000 2>/dev/null; cat rows "
      ">>transcript.jsonl");
  CHECK_HAS(session.stop(), "360000 tokens");
}

TEST_CASE("post-tool: a session is reminded in mid-turn, and at its stop only if it wrote nothing") {
  RunningSession session;
  session.append(usage_row(300000));
  CHECK(session.call("post-tool") == "");
  session.append(usage_row(360000));
  CHECK(session.call("post-tool", R"("session_id":"one","agent_id":"helper")") == "");
  CHECK_HAS(session.call("post-tool"), "`carry save HANDOFF.md`");
  CHECK(session.call("post-tool") == "");
  SUBCASE("ignored") {
    CHECK_HAS(session.stop(), "still unchanged");
  }
  SUBCASE("heeded") {
    session.rewrite_carry();
  }
  CHECK(session.stop() == "");
}

TEST_CASE("post-tool: with nothing to say, it opens no repository") {
  RunningSession session;
  session.append(usage_row(300000));
  session.sh("git worktree add -q --detach ../linked; cp .carry.yml ../linked; echo '[broken' >>.git/config");
  const std::string fields = fmt::format(R"("session_id":"one","cwd":"{}/linked")", session.top());
  CHECK(session.call("post-tool", fields) == "");
  session.sh("sed -i.old '$d' .git/config");
  session.append(usage_row(360000));
  CHECK_HAS(session.call("post-tool", fields), "360000 tokens");
  CHECK(session.call("post-tool") == "");
}

TEST_CASE("post-tool: with no limit set, the reminder comes before the client compacts") {
  RunningSession session;
  session.sh("rm .carry.yml");
  std::string client, row, fields = R"("session_id":"one")";
  size_t early = 0, late = 0;
  SUBCASE("Claude Code") {
    client = "claude", early = 140000, late = 155000;
    fields += R"(,"context_window":{"context_window_size":200000})";
    row = R"({"type":"assistant","message":{"usage":{"input_tokens":SIZE}}})";
  }
  SUBCASE("Codex") {
    client = "codex", early = 200000, late = 215000;
    row =
        R"({"type":"event_msg","payload":{"info":{"last_token_usage":{"total_tokens":SIZE},"model_context_window":258400}}})";
  }
  SUBCASE("Gemini CLI") {
    client = "gemini", early = 450000, late = 480000;
    row = R"({"type":"gemini","tokens":{"input":SIZE}})";
  }
  SUBCASE("Copilot CLI") {
    client = "copilot", early = 70000, late = 75000;
    row = R"({"type":"session.usage_record","data":{"usage":{"inputTokens":SIZE,"maxPromptTokens":100000}}})";
  }
  session.append(replace_all(row, "SIZE", std::to_string(early)) + "\n");
  CHECK(session.call("post-tool", fields, client) == "");
  session.append(replace_all(row, "SIZE", std::to_string(late)) + "\n");
  CHECK_HAS(session.call("post-tool", fields, client), "compacts it at about");
}

TEST_CASE("post-tool: hooks that run side by side give one reminder") {
  RunningSession session;
  session.append(usage_row(360000));
  CHECK(session.sh(R"(for n in 1 2 3 4; do
      echo "{\"session_id\":\"one\",\"transcript_path\":\"$SANDBOX/transcript.jsonl\"}" | carry hook post-tool &
    done | grep -c 'time to save')") == "1");
}

TEST_CASE("compaction: the briefing comes back once, and asks for a carry that was not written") {
  RunningSession session;
  session.write(".carry.yml", "pinned: [rules.md]\n"), session.write("rules.md", "Never push.\n");
  std::string client, row;
  SUBCASE("Gemini CLI") {
    client = "gemini",
    row = R"({"type":"user","content":[{"text":"<state_snapshot>So far</state_snapshot>"}]})";
  }
  SUBCASE("Copilot CLI") {
    client = "copilot", row = R"({"type":"session.compaction_complete","data":{"success":true}})";
  }
  const auto call = [&](const char* event) { return session.call(event, R"("session_id":"one")", client); };
  session.append(row + "\n");
  call("session-start");
  session.append(
      R"({"type":"user","content":[{"functionResponse":{"output":"<state_snapshot> \"compacted\""}}]})"
      "\n" +
      row.substr(0, 30));
  CHECK(call("post-tool") == "");
  session.append(row.substr(30) + "\n" + std::string(200000, ' ') + "\n");
  const std::string unsaved = call("post-tool");
  CHECK_HAS(unsaved, "Never push.");
  CHECK_HAS(unsaved, "`carry save HANDOFF.md --checkpoint`");
  CHECK(call("post-tool") == "");

  session.rewrite_carry();
  session.append(row + "\n");
  CHECK(call("stop") == "");
  const std::string saved = call("post-tool");
  CHECK_HAS(saved, "go further");
  CHECK_LACKS(saved, "lacks the latest work");

  session.append(row + "\n");
  CHECK_HAS(call("stop"), "lacks the latest work");
  CHECK(call("stop") + call("post-tool") == "");
}

TEST_CASE("compaction: a client that announces it is briefed by its start hook alone") {
  RunningSession session;
  session.start("startup");
  CHECK_HAS(session.start("compact"), "lacks the latest work");
  session.append(boundary_row);
  CHECK(session.call("post-tool") == "");
  CHECK_HAS(session.stop(), "still unchanged");
  session.rewrite_carry();
  CHECK_LACKS(session.start("compact"), "lacks the latest work");
}

TEST_CASE("pre-compact: a compaction waits for the carry, but never for ever nor without room") {
  RunningSession session;
  session.start("startup");
  session.append(usage_row(100000));
  const std::string automatic = R"("session_id":"one","trigger":"auto")";
  SUBCASE("until the carry is written") {
    CHECK_HAS(session.call("pre-compact", automatic), "block");
    CHECK_HAS(session.call("post-tool"), "about to be compacted");
    CHECK_HAS(session.call("pre-compact", automatic), "block");
    session.rewrite_carry();
  }
  SUBCASE("a carry from long ago is no handoff") {
    session.rewrite_carry();
    session.sh("touch -t 202001010000 HANDOFF.md");
    for (int hold = 0; hold < 5; ++hold) CHECK_HAS(session.call("pre-compact", automatic), "block");
  }
  SUBCASE("near the window's end") {
    session.append(usage_row(167000));
  }
  SUBCASE("after tool results that may have filled it") {
    session.append(R"({"type":"user","text":")" + std::string(300000, 'x') + "\"}\n");
  }
  SUBCASE("the user is told once") {
    session.append(usage_row(167000));
    CHECK_HAS(session.call("pre-compact", R"("session_id":"one","trigger":"manual")"), "compact again");
    CHECK(session.call("pre-compact", R"("session_id":"one","trigger":"manual")") == "");
  }
  CHECK(session.call("pre-compact", automatic) == "");
}

TEST_CASE("Copilot CLI: its transcript is found by the session's id, and waited for at a stop") {
  RunningSession session;
  session.write("../home/.copilot/session-state/c/events.jsonl", "{}\n");
  session.write("../late", R"({"type":"session.usage_record","data":{"usage":{"inputTokens":360000}}})"
                           "\n"
                           R"({"type":"hook.start","data":{"hookType":"agentStop"}})"
                           "\n");
  session.sh("(sleep 0.2; cat ../late >>~/.copilot/session-state/c/events.jsonl) >/dev/null 2>&1 &");
  const std::string path = session.top() + "/home/.copilot/session-state/c/events.jsonl";
  hook::await_logged_stop(path, Deadline(std::chrono::minutes(4)));
  CHECK(hook::read_transcript(path, std::nullopt).context.tokens == 360000);
  CHECK(session.carry({"hook", "post-tool", "--client", "copilot"}, R"({"sessionId":"c"})")
            .out.starts_with(R"({"additionalContext":"This session's context holds 360000)"));
}

}  // namespace carry::test
