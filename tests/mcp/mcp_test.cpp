#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "carry/app/mcp/server.hpp"
#include "carry/base/text.hpp"
#include "carry/os/coprocess.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

using Json = nlohmann::json;

Json request(std::string_view method, Json parameters = Json::object()) {
  return {{"jsonrpc", "2.0"}, {"id", 7}, {"method", method}, {"params", std::move(parameters)}};
}

Json with_version(Json message, std::string_view version = "2026-07-28") {
  message["params"]["_meta"] = {{"io.modelcontextprotocol/protocolVersion", version},
                                {"io.modelcontextprotocol/clientCapabilities", Json::object()}};
  return message;
}

/// A running `carry mcp`, in a repository whose note names one file.
struct Served : Sandbox {
  std::unique_ptr<os::Coprocess> server;

  Served() {
    sh("file src/a.py 'X = 1'; record 'Add a'; file HANDOFF.md '- See `src/a.py`.' '- Nobody can sign in.'; "
       "record Save");
    server = os::Coprocess::start(command({sh("command -v carry"), "mcp"}));
  }

  Json reply_to(std::string_view line) const {
    REQUIRE(server->send(std::string(line) + "\n"));
    return Json::parse(server->receive_until('\n'));
  }
  Json send(const Json& message) const { return reply_to(message.dump()); }
  Json call(std::string_view tool, Json arguments = Json::object()) const {
    return send(with_version(request("tools/call", {{"name", tool}, {"arguments", std::move(arguments)}})))
        .at("result");
  }
};

std::string text_in(const Json& result) {
  return result.at("content").at(0).at("text");
}

TEST_CASE("the older generation settles its version in a handshake") {
  const Served box;
  CHECK(box.send(request("tools/list")).at("error").at("code") == -32602);
  const auto version_for = [&](std::string_view asked) {
    return box.send(request("initialize", {{"protocolVersion", asked}})).at("result").at("protocolVersion");
  };
  CHECK(version_for("2025-06-18") == "2025-06-18");
  CHECK(version_for("1999-01-01") == "2025-11-25");
  box.server->send(R"({"jsonrpc": "2.0", "method": "notifications/initialized"})"
                   "\r\n\n");
  CHECK(box.send(request("ping")) == Json{{"jsonrpc", "2.0"}, {"id", 7}, {"result", Json::object()}});
  std::vector<std::string> names;
  const Json listed = box.send(request("tools/list")).at("result");
  for (const Json& tool : listed.at("tools")) names.push_back(tool.at("name"));
  CHECK(join(names, " ") == "briefing check ask answer save status");
  CHECK(box.send(Json::array({request("ping"), request("nothing")})).size() == 2);
}

TEST_CASE("the newer generation names its version in each request") {
  const Served box;
  const Json found = box.send(with_version(request("server/discover"))).at("result");
  CHECK(found.at("supportedVersions") == Json::array({"2026-07-28"}));
  CHECK(found.at("resultType") == "complete");
  CHECK(box.send(with_version(request("tools/list"))).at("result").at("cacheScope") == "private");
  const Json refused = box.send(with_version(request("tools/list"), "2031-01-01")).at("error");
  CHECK(refused.at("code") == -32022);
  CHECK(refused.at("data").at("requested") == "2031-01-01");
}

TEST_CASE("tools give what the commands print, and see each new commit") {
  const Served box;
  for (const char* tool : {"check", "ask", "status"})
    CHECK(text_in(box.call(tool)) == box.carry({tool, "--format", "json"}).out);
  CHECK(text_in(box.call("ask", {{"format", "text"}, {"limit", 1}})) ==
        box.carry({"ask", "--limit", "1"}).out);
  box.sh("git mv src/a.py src/b.py; record 'Rename a'");
  CHECK(Json::parse(text_in(box.call("check"))).at("summary").at("stale") == 1);
  CHECK(contains(text_in(box.call("briefing")), "src/b.py"));
  CHECK(Json::parse(text_in(box.call("check", {{"draft", "See `src/b.py`."}}))).at("summary").at("stale") ==
        0);
  CHECK(Json::parse(text_in(box.call("check", {{"at", "HEAD~"}}))).at("summary").at("stale") == 0);
}

TEST_CASE("a session answers and saves through the server") {
  const Served box;
  const Json sound = {{"id", "HANDOFF.md:2"}, {"verdict", "stale"}, {"cite", {"HEAD~"}}, {"why", "They can"}};
  const Json answered =
      box.call("answer", {{"answers", {sound, {{"id", "nonesuch"}, {"verdict", "holds"}}}}});
  CHECK(answered.at("isError") == true);
  CHECK(Json::parse(text_in(answered)).at("recorded").size() == 1);
  CHECK(contains(box.carry({"check"}).out, "They can"));

  box.sh(
      "git rm -q src/a.py; record 'Drop a'; echo '- More.' >> HANDOFF.md\n"
      "file .git/hooks/pre-commit '#!/bin/sh' 'cat; echo noise'; chmod +x .git/hooks/pre-commit");
  CHECK(box.call("save").at("isError") == true);
  box.write("HANDOFF.md", "Next: add a login page.\n");
  CHECK(contains(text_in(box.call("save", {{"checkpoint", true}})), "Saved HANDOFF.md"));
  CHECK(box.sh("git status --porcelain").empty());
}

TEST_CASE("garbage gets an error, and the server goes on") {
  const Served box;
  const auto code_for = [&](const std::string& line) {
    return box.reply_to(line).at("error").at("code").get<int>();
  };
  for (const std::string& line : {std::string("{"), std::string("\xff\xfe\0", 3), std::string(100000, '[')})
    CHECK(code_for(line) == -32700);
  for (const char* line :
       {"7", "[]", R"({"id": 1, "method": "ping"})", R"({"jsonrpc": "2.0", "id": {}, "method": "ping"})"})
    CHECK(code_for(line) == -32600);
  CHECK(code_for(request("resources/list").dump()) == -32601);
  CHECK(code_for(request("tools/list", 3).dump()) == -32602);
  for (const char* tool : {"trust", "observe"})
    CHECK(code_for(with_version(request("tools/call", {{"name", tool}})).dump()) == -32602);
  for (const char* arguments :
       {R"({"notes": "a"})", R"({"nots": []})", R"({"notes": ["-"]})", R"({"notes": ["../home"]})",
        R"({"notes": ["a\u0000b"]})", R"({"role": "../a"})", R"({"format": "xml"})"})
    CHECK_MESSAGE(box.call("check", Json::parse(arguments)).at("isError") == true, std::string(arguments));
  CHECK(box.call("check").at("isError") == false);
}

TEST_CASE("the server ends with its input, and refuses a message above its limit") {
  const Sandbox box;
  const auto done = box.carry({"mcp"}, request("ping").dump());
  CHECK(done.status == 0);
  CHECK(Json::parse(done.out).contains("result"));
  const auto reply = mcp::Server({box.repo()}, "1").reply_to(std::string(mcp::largest_message + 1, 'x'));
  CHECK(contains(reply.value_or(""), "above the limit of 32 MB"));
}

}  // namespace
}  // namespace carry::test
