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

struct StoppingSession : HookSandbox {
  StoppingSession() {
    write(".carry.yml", "context_tokens: 350000\n"), write("HANDOFF.md", "Next: go on.\n");
  }

  void append(const std::string& rows) {
    transcript += rows;
    write("../transcript.jsonl", transcript);
  }
  std::string stop(const std::string& fields = R"("session_id":"one")",
                   const std::string& client = "claude") const {
    const auto done = carry({"hook", "stop", "--client", client},
                            fmt::format(R"({{{},"transcript_path":"{}/transcript.jsonl"}})", fields, top()));
    CHECK(done.status == 0);
    CHECK(done.err == "");
    return done.out;
  }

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
  StoppingSession session;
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
    session.briefing(R"({"session_id":"one","source":"compact"})");
  }
  session.append(usage_row(355000));
  CHECK_HAS(session.stop(), "355000 tokens");
  CHECK(session.stop() == "");
}

TEST_CASE("stop: each client is answered in its own shape") {
  StoppingSession session;
  session.append(usage_row(360000));
  const auto reply = [&](const std::string& client, const std::string& id_key) {
    const std::string out = session.stop(fmt::format(R"("{}":"{}")", id_key, client), client);
    CHECK(json_faults("hook-stop", out) == "");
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
  StoppingSession session;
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
  StoppingSession session;
  session.write("../rows", "\n" + usage_row(360000) + R"({"type":"user","text":")" +
                               std::string(1 << 20, 'x') + "\"}\n");
  session.sh(
      "cd ..; dd if=/dev/null of=transcript.jsonl bs=1048576 seek=200000 2>/dev/null; cat rows "
      ">>transcript.jsonl");
  CHECK_HAS(session.stop(), "360000 tokens");
}

}  // namespace carry::test
