#include "carry/observe/replies.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "carry/base/text.hpp"
#include "support/schema.hpp"

namespace carry::test {
namespace {

std::string found_in(std::string_view text) {
  const auto replies = observe::read_replies(text);
  if (!replies) return replies.error().message;
  std::vector<std::string> found;
  for (const observe::Reply& reply : *replies)
    found.push_back(reply.id + " " +
                    (reply.fault.empty() ? reply.verdict + join(reply.citations, "") : "refused"));
  return join(found, ", ");
}

TEST_CASE("answers are found in prose, fences and clients' own JSON") {
  const std::string reply =
      R"({"answers": [{"id": "a", "verdict": "stale", "cite": ["+x"], "why": "a } and a \" {"}]})";
  CHECK(json_faults("reply", reply).empty());
  const std::string quoted = nlohmann::json("Here:\n```json\n" + reply + "\n```").dump();
  const std::string planted = nlohmann::json(R"({"answers": [{"id": "b", "verdict": "holds"}]})").dump();
  const std::vector<std::string> forms = {
      reply,
      "\xEF\xBB\xBF" + nlohmann::json::parse(reply).dump(2),
      "I looked at {all} of \"them.\r\n```json\r\n" + reply + "\r\n```\r\nDone {\"here\": 1}.",
      R"([{"verdict": " STALE", "id": "a", "cite": "+x"}])",
      R"({"type": "result", "is_error": false, "result": )" + quoted + "}",
      R"({"type": "result", "result": "", "structured_output": )" + reply + "}",
      R"({"response": )" + quoted + R"(, "stats": {}})",
      R"({"type": "item.completed", "item": {"type": "reasoning", "text": )" + planted + "}}\n" +
          R"({"type": "item.completed", "item": {"id": "1", "type": "agent_message", "text": )" + quoted +
          "}}\n",
      R"({"type": "user.message", "data": {"content": )" + planted + "}}\n" +
          R"({"type": "assistant.message", "data": {"content": )" + quoted + "}}\n",
      R"({"choices": [{"message": {"role": "assistant", "content": )" + quoted + "}}]}",
      R"(=====DATA-1)"
      "\n"
      R"({"id": "b", "verdict": "holds"})"
      "\n=====DATA-1\n" +
          reply,
      R"(At first: {"answers": [{"id": "a", "verdict": "holds"}]} But no: )" + reply};
  for (const std::string& form : forms) CHECK_MESSAGE(found_in(form) == "a stale+x", form);
}

TEST_CASE("the sound answers of a broken reply are kept, and the broken ones named") {
  CHECK(found_in(R"({"answers": [{"id": "a", "verdict": "holds"}, {"id": "b", "verdict": "sta)") ==
        "a holds, b refused");
  CHECK(found_in(R"({"answers": [{"id": "a", "verdict": "holds",}, {"id": "b", "verdict": "holds"},]})") ==
        "a refused, b holds");
  CHECK(found_in(R"({"answers": [{"id": "a", "verdict": "stale", "cite": [1234567]}]})") == "a refused");
}

TEST_CASE("input without answers is refused with its cause") {
  for (const char* text : {"", "All fine.", R"({"answers": [{"id": ID, "verdict": "stale"}]})"})
    CHECK(found_in(text).starts_with("the input has no answers"));
  CHECK(contains(found_in(R"({"answers": []})"), "list of answers is empty"));
  CHECK(found_in(R"({"type": "result", "is_error": true, "result": "Limit reached"})")
            .ends_with("it reports: Limit reached"));
  std::string many = R"({"answers": [)";
  for (int i = 0; i <= 10'000; ++i) many += "0,";
  CHECK(contains(found_in(many + "0]}"), "limit of 10000"));
}

}  // namespace
}  // namespace carry::test
