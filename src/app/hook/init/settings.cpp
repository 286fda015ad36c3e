#include "app/hook/init/settings.hpp"

#include <algorithm>

#include "app/hook/init/json_text.hpp"
#include "app/hook/init/shipped.hpp"
#include "carry/base/text.hpp"

namespace carry::hook {
namespace {

/// A command in a settings file.
struct Handler {
  std::string trigger;  ///< The client's name for the event.
  std::string command;
  std::vector<JsonItem> trail;  ///< The items around it, from "hooks" down to itself.
};

std::string_view shipped_settings(const Client& client) {
  return shipped(fmt::format("clients/{}.json", client.name));
}

// A list holds handlers, or groups that have a list of handlers.
void collect_handlers(std::string_view text, std::vector<JsonItem> trail, std::vector<Handler>& handlers) {
  const auto entries = json_items(text, trail.back().value);
  const bool may_hold_groups = trail.size() == 2;
  trail.emplace_back();
  for (const JsonItem& entry : entries) {
    trail.back() = entry;
    for (const JsonItem& member : json_items(text, entry.value)) {
      if (member.key == "command" || member.key == "bash") {
        handlers.push_back(
            {.trigger = trail[1].key, .command = json_string(member.value.of(text)), .trail = trail});
      } else if (member.key == "hooks" && may_hold_groups) {
        auto deeper = trail;
        deeper.push_back(member);
        collect_handlers(text, std::move(deeper), handlers);
      }
    }
  }
}

Span root_of(std::string_view accepted) {
  return json_root(accepted, true).value();
}

std::vector<Handler> handlers_in(std::string_view text) {
  std::vector<Handler> handlers;
  if (const auto hooks = json_member(text, root_of(text), "hooks")) {
    for (const JsonItem& list : json_items(text, hooks->value))
      collect_handlers(text, {*hooks, list}, handlers);
  }
  return handlers;
}

// "carry hook stop", from one of the shipped commands.
std::string_view call_in(const Handler& ours) {
  return std::string_view(ours.command).substr(0, ours.command.find(" --"));
}

std::string event_of(const Handler& ours) {
  return std::string(split(call_in(ours), ' ').back());
}

std::optional<Handler> handler_like(const Handler& ours, std::string_view text) {
  for (Handler& handler : handlers_in(text)) {
    if (handler.trigger == ours.trigger && contains(handler.command, call_in(ours)))
      return std::move(handler);
  }
  return std::nullopt;
}

std::string position_of(const Handler& handler, std::string_view text) {
  std::vector<std::string> indices;
  // The trail alternates between a list and an entry of it, from the event's list on.
  for (size_t level = 2; level < handler.trail.size(); level += 2) {
    const auto entries = json_items(text, handler.trail[level - 1].value);
    indices.push_back(std::to_string(
        std::ranges::find(entries, handler.trail[level].whole, &JsonItem::whole) - entries.begin()));
  }
  return join(indices, ":");
}

Result<std::string> with_handler(const std::string& text, const Handler& ours, std::string_view source) {
  Span container = root_of(text);
  for (const JsonItem& level : {ours.trail[0], ours.trail[1]}) {
    const auto member = json_member(text, container, level.key);
    const bool is_list = source[level.value.begin] == '[';
    if (!member) return json_with(text, container, level.key, level.value.of(source));
    if (text[member->value.begin] != source[level.value.begin]) {
      return fail("its \"{}\" is not {}", level.key, is_list ? "a list" : "an object");
    }
    container = member->value;
  }
  return json_with(text, container, "", ours.trail[2].value.of(source));
}

Result<std::string> add_settings(const Client& client, std::string_view before) {
  const std::string_view source = shipped_settings(client);
  if (trim(before).empty()) return std::string(source);
  const auto root = json_root(before, client.allows_comments);
  if (!root) return fail(root.error());
  if (before[root->begin] != '{') return fail("it does not hold a JSON object");
  Result<std::string> text = std::string(before);
  for (const JsonItem& item : json_items(source, root_of(source))) {
    if (item.key == "hooks" || json_member(before, *root, item.key)) continue;
    text = json_with(*text, root_of(*text), item.key, item.value.of(source));
  }
  for (const Handler& ours : handlers_in(source)) {
    if (text && !handler_like(ours, *text)) text = with_handler(*text, ours, source);
  }
  return text;
}

Result<std::string> strip_settings(const Client& client, std::string_view before) {
  if (const auto root = json_root(before, client.allows_comments); !root) return fail(root.error());
  std::string text(before);
  for (const Handler& ours : handlers_in(shipped_settings(client))) {
    const auto handlers = handlers_in(text);
    const auto found = std::ranges::find(handlers, ours.command, &Handler::command);
    if (found != handlers.end()) text = json_pruned(text, found->trail);
  }
  return json_is_blank(text) ? std::string() : text;
}

}  // namespace

Splice settings_splice(const Client& client) {
  return {.add = [&client](std::string_view text) { return add_settings(client, text); },
          .strip = [&client](std::string_view text) { return strip_settings(client, text); }};
}

std::vector<std::string> events_for(const Client& client) {
  std::vector<std::string> events;
  for (const Handler& ours : handlers_in(shipped_settings(client))) events.push_back(event_of(ours));
  return events;
}

std::vector<InstalledHook> installed_hooks(const Client& client, std::string_view settings) {
  std::vector<InstalledHook> hooks;
  if (!json_root(settings, client.allows_comments)) return hooks;
  for (const Handler& ours : handlers_in(shipped_settings(client))) {
    if (const auto found = handler_like(ours, settings))
      hooks.push_back({event_of(ours), found->trigger, found->command, position_of(*found, settings)});
  }
  return hooks;
}

}  // namespace carry::hook
