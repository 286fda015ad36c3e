#include "app/hook/init/mcp_entry.hpp"

#include "app/hook/init/json_text.hpp"
#include "app/hook/init/settings_file.hpp"
#include "app/hook/init/shipped.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::hook {
namespace {

constexpr std::string_view servers_key = "mcpServers";
constexpr std::string_view server_name = "carry";

/// The list of servers and carry's entry in it, as far as the text has them.
std::vector<JsonItem> trail_to_server(std::string_view text, Span root) {
  const auto servers = json_member(text, root, servers_key);
  if (!servers) return {};
  const auto entry = json_member(text, servers->value, server_name);
  return entry ? std::vector{*servers, *entry} : std::vector{*servers};
}

Result<std::string> with_server(std::string_view text, bool allows_comments) {
  const std::string_view source = shipped("mcp/servers.json");
  if (trim(text).empty()) return std::string(source);
  const auto root = json_root(text, allows_comments);
  if (!root) return fail(root.error());
  if (text[root->begin] != '{') return fail("it does not hold a JSON object");
  const auto ours = trail_to_server(source, json_root(source, false).value());
  const auto theirs = trail_to_server(text, *root);
  if (theirs.size() == ours.size()) return std::string(text);
  const Span container = theirs.empty() ? *root : theirs.back().value;
  if (text[container.begin] != '{') return fail("its \"{}\" is not an object", servers_key);
  const JsonItem& missing = ours[theirs.size()];
  return json_with(text, container, missing.key, missing.value.of(source));
}

Result<std::string> without_server(std::string_view text) {
  const auto trail = trail_to_server(text, json_root(text, true).value());
  const Json ours = value_at(parse_json(shipped("mcp/servers.json")), {"mcpServers", "carry"});
  if (parse_json(trail.back().value.of(text)) != ours) return std::string(text);
  std::string rest = json_pruned(text, trail);
  return json_is_blank(rest) ? std::string() : rest;
}

bool has_server(std::string_view text) {
  const auto root = json_root(text, true);
  return root && trail_to_server(text, *root).size() == 2;
}

bool has_toml_server(std::string_view text) {
  const auto settings = parse_toml(text);
  return settings && !value_at(*settings, {"mcp_servers", "carry"}).is_null();
}

}  // namespace

Splice mcp_splice(const Client& client) {
  Splice splice{.add = [&client](std::string_view text) { return with_server(text, client.allows_comments); },
                .strip = without_server,
                .is_in = has_server};
  if (extension(client.mcp_settings) == "toml")
    splice = toml_splice(std::string(shipped("mcp/codex.toml")), has_toml_server);
  splice.name = "mcp";
  return splice;
}

}  // namespace carry::hook
