// Two generations of the protocol are spoken. In the older, `initialize` settles the version for the whole
// connection. In the newer there is no such step, and each request names its version in `_meta`.
#include "carry/app/mcp/server.hpp"

#include <algorithm>
#include <exception>

#include "app/mcp/tools.hpp"
#include "carry/base/text.hpp"
#include "carry/os/input_lines.hpp"

namespace carry::mcp {
namespace {

constexpr std::string_view per_request_version = "2026-07-28";
constexpr std::string_view newest_handshake_version = "2025-11-25";
constexpr std::string_view handshake_versions = "2024-11-05 2025-03-26 2025-06-18 2025-11-25";
constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view server_key = "io.modelcontextprotocol/serverInfo";

enum class Code {
  bad_json = -32700,
  bad_request = -32600,
  unknown_method = -32601,
  bad_parameters = -32602,
  unknown_version = -32022,
};

/// A result, or an error object.
using Outcome = tl::expected<Json, Json>;

tl::unexpected<Json> refusal(Code code, std::string_view message, Json data = {}) {
  constexpr size_t longest_message = 300;
  Json error = {{"code", static_cast<int>(code)},
                {"message", shortened(printable(message), longest_message)}};
  if (!data.is_null()) error["data"] = std::move(data);
  return tl::unexpected<Json>(std::move(error));
}

Json response(const Json& id, const Outcome& outcome) {
  return {
      {"jsonrpc", "2.0"}, {"id", id}, {outcome ? "result" : "error", outcome ? *outcome : outcome.error()}};
}

std::string as_line(const Json& message) {
  return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Result<ToolOutput> call_without_exceptions(const Tool& tool, const workspace::Place& place,
                                           const Json& arguments) {
  try {
    return call_tool(tool, place, arguments);
  } catch (const std::exception& error) {
    return fail("internal error: {}", error.what());
  }
}

}  // namespace

/// The handling of one request.
class Server::Exchange {
 public:
  Exchange(Server& server, const Json& message)
      : server_(server),
        message_(message),
        method_(observe::text_field(message, "method")),
        parameters_(observe::field(message, "params")),
        meta_(observe::field(parameters_, "_meta")) {}

  std::optional<Json> reply() {
    const Json& id = observe::field(message_, "id");
    const bool has_id = id.is_string() || id.is_number();
    const bool is_response =
        !message_.contains("method") && (message_.contains("result") || message_.contains("error"));
    const bool is_sound = observe::field(message_, "jsonrpc") == "2.0" && !method_.empty();
    if (is_response || (is_sound && !message_.contains("id"))) return std::nullopt;
    if (is_sound && has_id) return response(id, outcome());
    return response(has_id ? id : Json(),
                    refusal(Code::bad_request, R"(a request needs "jsonrpc": "2.0", an id and a method)"));
  }

 private:
  Outcome outcome() {
    if (!is_one_of(method_, "initialize ping server/discover tools/list tools/call"))
      return refusal(Code::unknown_method, "unknown method " + method_);
    if (!parameters_.is_null() && !parameters_.is_object())
      return refusal(Code::bad_parameters, "params must be an object");
    if (method_ == "initialize") return initialize();
    if (!meta_.contains(version_key) && method_ != "server/discover" &&
        (server_.is_initialized_ || method_ == "ping"))
      return result();
    const std::string version = observe::text_field(meta_, version_key);
    if (!version.empty() && version != per_request_version) {
      return refusal(Code::unknown_version, "unsupported protocol version",
                     {{"supported", Json::array({per_request_version})}, {"requested", version}});
    }
    if (version.empty() || !observe::field(meta_, capabilities_key).is_object()) {
      return refusal(Code::bad_parameters, fmt::format("send `initialize` first, or give {} and {} in _meta",
                                                       version_key, capabilities_key));
    }
    return result().map([&](Json body) {
      body["resultType"] = "complete";
      body["_meta"][std::string(server_key)] = identity();
      if (method_ == "server/discover" || method_ == "tools/list")
        body.update({{"ttlMs", 0}, {"cacheScope", "private"}});
      return body;
    });
  }

  Json identity() const { return {{"name", "carry"}, {"version", server_.version_}}; }
  static Json capabilities() { return {{"tools", Json::object()}}; }

  Outcome initialize() {
    server_.is_initialized_ = true;
    const std::string asked = observe::text_field(parameters_, "protocolVersion");
    return Json{{"protocolVersion", is_one_of(asked, handshake_versions) ? asked : newest_handshake_version},
                {"capabilities", capabilities()},
                {"serverInfo", identity()}};
  }

  Outcome result() const {
    if (method_ == "ping") return Json::object();
    if (method_ == "server/discover")
      return Json{{"supportedVersions", Json::array({per_request_version})},
                  {"capabilities", capabilities()}};
    if (method_ == "tools/call") return call();
    Json listed = Json::array();
    for (const Tool& tool : tools()) listed.push_back(listing_of(tool));
    return Json{{"tools", std::move(listed)}};
  }

  Outcome call() const {
    const std::string name = observe::text_field(parameters_, "name");
    const auto tool = std::ranges::find(tools(), name, &Tool::name);
    if (tool == tools().end()) return refusal(Code::bad_parameters, fmt::format("unknown tool '{}'", name));
    const Json& arguments = observe::field(parameters_, "arguments");
    if (!arguments.is_null() && !arguments.is_object())
      return refusal(Code::bad_parameters, "arguments must be an object");
    // A tool's failure is a result, so that the model sees it and can mend its call.
    const auto output = call_without_exceptions(*tool, server_.place_, arguments);
    const Json text = {{"type", "text"}, {"text", output ? output->text : printable(output.error().message)}};
    return Json{{"content", Json::array({text})}, {"isError", !output || output->is_refusal}};
  }

  Server& server_;
  const Json& message_;
  std::string method_;
  const Json& parameters_;
  const Json& meta_;
};

std::optional<std::string> Server::reply_to(std::string_view message) {
  if (trim(message).empty()) return std::nullopt;
  if (message.size() > largest_message) {
    return as_line(response(
        {}, refusal(Code::bad_request,
                    fmt::format("the message is above the limit of {} MB", largest_message >> 20U))));
  }
  const auto json = observe::parse_json(message);
  if (!json)
    return as_line(response({}, refusal(Code::bad_json, "the line is not JSON, or is nested too deeply")));
  if (!json->is_array() || json->empty()) {
    const auto reply = Exchange(*this, *json).reply();
    return reply ? std::optional(as_line(*reply)) : std::nullopt;
  }
  Json replies = Json::array();  // one version of the protocol has batches
  for (const Json& request : *json) {
    if (auto reply = Exchange(*this, request).reply()) replies.push_back(std::move(*reply));
  }
  return replies.empty() ? std::nullopt : std::optional(as_line(replies));
}

void Server::serve(const std::function<bool(std::string_view)>& send) {
  os::read_input_lines(largest_message + 1, [&](std::string_view line) {
    const auto reply = reply_to(line);
    return !reply || send(*reply);
  });
}

}  // namespace carry::mcp
