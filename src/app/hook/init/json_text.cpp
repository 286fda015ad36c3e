#include "app/hook/init/json_text.hpp"

#include <algorithm>

#include "app/hook/json_value.hpp"
#include "carry/base/text.hpp"

namespace carry::hook {
namespace {

size_t end_of(std::string_view text, std::string_view ending, size_t from) {
  return std::min(text.find(ending, from), text.size() - ending.size()) + ending.size();
}

// Past space and comments.
size_t skip_filler(std::string_view text, size_t at) {
  while (at < text.size()) {
    if (text[at] == '/') {
      at = end_of(text, text.substr(at).starts_with("/*") ? "*/" : "\n", at + 2);
    } else if (is_space(text[at])) {
      ++at;
    } else {
      break;
    }
  }
  return at;
}

// Past a string, a bracket, a comma, a colon or a bare word.
size_t skip_json_token(std::string_view text, size_t at) {
  if (text[at] != '"')
    return std::max(at + 1, std::min(text.find_first_of("\"[]{},:/ \t\r\n", at), text.size()));
  for (++at; text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at + 1;
}

Span json_value_at(std::string_view text, size_t begin) {
  size_t depth = 0;
  size_t at = begin;
  do {
    at = skip_filler(text, at);
    if (text[at] == '{' || text[at] == '[') ++depth;
    if (text[at] == '}' || text[at] == ']') --depth;
    at = skip_json_token(text, at);
  } while (depth > 0);
  return {begin, at};
}

size_t start_of_space(std::string_view text, size_t at) {
  while (at > 0 && is_space(text[at - 1])) --at;
  return at;
}

// The indentation of the line that holds `at`.
std::string indentation_at(std::string_view text, size_t at) {
  const size_t start = text.substr(0, at).rfind('\n') + 1;
  return std::string(text.substr(start, text.find_first_not_of(" \t", start) - start));
}

std::string indentation_step(std::string_view text) {
  for (const std::string_view line : split_lines(text)) {
    const size_t width = line.find_first_not_of(" \t");
    if (width > 0 && width < line.size() && line[width] == '"') return std::string(line.substr(0, width));
  }
  return "  ";
}

std::string spliced(std::string_view text, Span span, std::string_view replacement) {
  return std::string(text).replace(span.begin, span.size(), replacement);
}

}  // namespace

Result<Span> json_root(std::string_view text, bool allow_comments) {
  try {
    // The parser takes a NUL for the end of its input.
    if (text.find('\0') != std::string_view::npos) return fail("it is not JSON in UTF-8");
    const Json parsed = Json::parse(text, nullptr, true, allow_comments);
    static_cast<void>(parsed);
  } catch (const Json::exception& error) {
    // The message goes on to quote the text, which may be a credential.
    std::string_view what = error.what();
    what = what.substr(0, what.find("; last read"));
    return fail("it is not valid JSON ({})", shortened(what.substr(what.find("] ") + 2), 160));
  }
  return json_value_at(text, skip_filler(text, text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

std::vector<JsonItem> json_items(std::string_view text, Span container) {
  std::vector<JsonItem> items;
  const char opening = text[container.begin];
  if (opening != '{' && opening != '[') return items;
  for (size_t at = skip_filler(text, container.begin + 1); at + 1 < container.end;) {
    JsonItem item{.value = json_value_at(text, at)};
    if (opening == '{') {
      item.key = json_string(item.value.of(text));
      item.value = json_value_at(text, skip_filler(text, skip_filler(text, item.value.end) + 1));
    }
    item.whole = {at, item.value.end};
    at = skip_filler(text, skip_filler(text, item.value.end) + 1);
    items.push_back(std::move(item));
  }
  return items;
}

std::optional<JsonItem> json_member(std::string_view text, Span object, std::string_view key) {
  std::optional<JsonItem> last;
  for (JsonItem& item : json_items(text, object)) {
    if (item.key == key) last = std::move(item);
  }
  return last;
}

std::string json_string(std::string_view value) {
  return text_at(parse_json(value), {});
}

std::string json_with(std::string_view text, Span container, std::string_view key, std::string_view value) {
  const auto items = json_items(text, container);
  const auto parsed = nlohmann::ordered_json::parse(value);
  const std::string label = key.empty() ? "" : fmt::format("\"{}\": ", key);
  const std::string line_end = contains(text, "\r\n") ? "\r\n" : "\n";
  const std::string step = indentation_step(text);
  const auto on_lines = [&](const std::string& indentation) {
    return replace_all("\n" + label + parsed.dump(static_cast<int>(step.size()), step.front()), "\n",
                       line_end + indentation);
  };
  if (!items.empty()) {
    const Span last = items.back().whole;
    const bool has_own_line = contains(Span{start_of_space(text, last.begin), last.begin}.of(text), "\n");
    return spliced(
        text, {last.end, last.end},
        "," + (has_own_line ? on_lines(indentation_at(text, last.begin)) : " " + label + parsed.dump()));
  }
  const std::string outer = indentation_at(text, container.begin);
  const Span closing_space{start_of_space(text, container.end - 1), container.end - 1};
  return spliced(text, closing_space, on_lines(outer + step) + line_end + outer);
}

std::string json_without(std::string_view text, Span container, const JsonItem& item) {
  const auto items = json_items(text, container);
  const auto position = std::ranges::find(items, item.whole, &JsonItem::whole);
  const size_t after = skip_filler(text, item.whole.end);
  const size_t before =
      position == items.begin() ? container.begin : skip_filler(text, std::prev(position)->whole.end);
  // The line end after a comment has to stay.
  const bool follows_comment = start_of_space(text, item.whole.begin) != before + 1;
  const Span gone{follows_comment ? item.whole.begin : before + 1, item.whole.end};
  if (text[after] == ',') return spliced(spliced(text, {after, after + 1}, ""), gone, "");
  return spliced(spliced(text, gone, ""), {before, text[before] == ',' ? before + 1 : before}, "");
}

std::string json_pruned(std::string_view text, std::vector<JsonItem> trail) {
  const auto is_alone = [&] {
    const Span container = trail[trail.size() - 2].value;
    const bool has_comment = contains(Span{container.begin, trail.back().whole.begin}.of(text), "/") ||
                             contains(Span{trail.back().whole.end, container.end}.of(text), "/");
    return json_items(text, container).size() == 1 && !has_comment;
  };
  while (trail.size() > 1 && is_alone()) trail.pop_back();
  const Span container = trail.size() > 1 ? trail[trail.size() - 2].value : json_root(text, true).value();
  return json_without(text, container, trail.back());
}

bool json_is_blank(std::string text) {
  std::erase_if(text, is_space);
  return text == "{}" || text == R"({"version":1})";
}

}  // namespace carry::hook
