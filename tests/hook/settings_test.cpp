#include "app/hook/init/settings.hpp"

#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "app/hook/init/lefthook.hpp"
#include "hook/hook_sandbox.hpp"

namespace carry::test {

TEST_CASE("settings: entries are laid out as the file is") {
  const hook::Splice splice = hook::settings_splice(*hook::find_client("cursor"));
  const std::string added =
      splice
          .add("{\r\n\t\"version\": 1,\r\n\t\"hooks\": {\r\n\t\t\"stop\": [{\"command\": \"x\"}]\r\n\t}\r\n}")
          .value();
  CHECK(added ==
        "{\r\n\t\"version\": 1,\r\n\t\"hooks\": {\r\n"
        "\t\t\"stop\": [{\"command\": \"x\"}, {\"command\":\"carry hook stop --client cursor || "
        "true\",\"timeout\":20}],\r\n"
        "\t\t\"sessionStart\": [\r\n\t\t\t{\r\n\t\t\t\t\"command\": \"carry hook session-start --client "
        "cursor\",\r\n"
        "\t\t\t\t\"timeout\": 20\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}");
}

TEST_CASE("settings: adding keeps every value, and stripping gives the text back") {
  CHECK(rc::check([] {
    using Json = nlohmann::ordered_json;
    const auto any_text = [] {
      return *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a\"\\/{}[],: *")));
    };
    Json settings{{"k" + any_text(), {any_text(), 1.5, nullptr}}};
    for (const char* event : {"Stop", "PreToolUse", "SessionStart"}) {
      if (*rc::gen::arbitrary<bool>())
        settings["hooks"][event].push_back({{"hooks", Json::array({{{"command", any_text()}}})}});
    }
    if (*rc::gen::arbitrary<bool>()) settings["last"] = Json::object();
    const std::string text = settings.dump(*rc::gen::element(-1, 0, 2, 4)) + *rc::gen::element("", "\n");

    const hook::Splice splice = hook::settings_splice(*hook::find_client("claude"));
    const std::string added = splice.add(text).value();
    for (const auto& change : Json::diff(settings, Json::parse(added)))
      RC_ASSERT(change.value("op", "") == "add");
    RC_ASSERT(Json::parse(added)["hooks"]["Stop"].back()["hooks"][0].value("command", "") ==
              "carry hook stop --client claude || true");
    RC_ASSERT(splice.add(added).value() == added);
    RC_ASSERT(splice.strip(added).value() == text);
  }));
}

TEST_CASE("settings: what the user adds beside carry's entries stays") {
  const hook::Splice splice = hook::settings_splice(*hook::find_client("gemini"));
  const std::string text = R"({"hooks": {"SessionStart": [{"hooks": [
    {"command": "carry hook session-start --client gemini"},
    {"command": "mine"}]}], "AfterAgent": [ // keep this
    {"hooks": [{"command": "carry hook stop --client gemini || true"}]}]}})";
  CHECK(splice.strip(text).value() == R"({"hooks": {"SessionStart": [{"hooks": [
    {"command": "mine"}]}], "AfterAgent": [ // keep this
    ]}})");
}

TEST_CASE("settings: a call that the user wrote is neither doubled nor removed") {
  const hook::Splice splice = hook::settings_splice(*hook::find_client("claude"));
  const std::string text =
      R"({"hooks": {"SessionStart": [{"hooks": [{"command": "~/bin/carry hook session-start --role api"}]}]}})";
  CHECK(occurrences(splice.add(text).value(), "session-start") == 1);
  CHECK(splice.add(text).and_then(splice.strip).value() == text);
}

TEST_CASE("lefthook: commands go under the keys that are there") {
  const hook::Splice splice = hook::lefthook_splice("lefthook.yml");
  for (const std::string text :
       {"", "# only a comment\n", "pre-commit:\n  jobs:\n    - run: lint\n",
        "post-commit: # ours\n    commands:\n        mine:\n            run: x\n",
        "post-merge:\n  jobs:\n    - run: y\npost-rewrite:\n", "---\r\npost-merge:\r\n  commands:\r\n"}) {
    CAPTURE(text);
    const std::string added = splice.add(text).value();
    for (const char* event : {"post-commit", "post-merge", "post-rewrite"}) {
      CHECK_HAS(hook::lefthook_command("lefthook.yml", added, event).value(),
                fmt::format("carry hook {}", event));
      CHECK(occurrences(added, fmt::format("{}:", event)) == 1);
    }
    CHECK(splice.add(added).value() == added);
    CHECK(splice.strip(added).value() == text);
  }
  for (const std::string text :
       {"post-commit: {commands: {a: {run: x}}}\n", "a: [\n", "- a list\n", "a: 1\n...\n",
        "x: &shared\n  commands:\n    a: {run: x}\npost-commit: *shared\n"}) {
    CHECK_MESSAGE(!splice.add(text).has_value(), text);
  }
}

}  // namespace carry::test
