#include "carry/workspace/disclosure.hpp"

#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/credentials.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"

namespace carry::workspace {
namespace {

// A number, a version or a range of them, perhaps with a unit; or a switch.
bool is_harmless_value(std::string_view value) {
  constexpr size_t longest_unit = 3;
  if (is_one_of(ascii_lower(value), "true false null none yes no on off")) return true;
  if (value.starts_with('v')) value.remove_prefix(1);
  const size_t unit = std::min(value.find_first_not_of("0123456789.,_+-^~<>=*| "), value.size());
  return unit == value.size() || (unit > 0 && value.size() - unit <= longest_unit);
}

// What stands in quotes on a line, other than a JSON key; where values need no quotes, also what follows
// the first `=` or `: `.
void add_string_values(std::string_view line, bool has_bare_values, std::set<std::string_view>& values) {
  constexpr std::string_view quotes = "\"'`";
  const size_t sign = std::min(line.find('='), line.find(": "));
  if (has_bare_values && sign != std::string_view::npos) {
    const std::string_view value = trim(line.substr(sign + 1, line.find(" #", sign) - sign - 1));
    if (value.find_first_of(quotes) != 0) values.insert(value);
  }
  for (size_t open = line.find_first_of(quotes); open != std::string_view::npos;) {
    size_t close = open + 1;
    while (close < line.size() && line[close] != line[open]) close += line[close] == '\\' ? 2U : 1U;
    if (close >= line.size()) break;
    if (!line.substr(close + 1).starts_with(':')) values.insert(line.substr(open + 1, close - open - 1));
    open = line.find_first_of(quotes, close + 1);
  }
}

std::set<std::string_view> string_values(std::string_view path, std::string_view text) {
  const bool has_bare_values = !is_source(path) || is_one_of(extension(path), "sh bash zsh");
  std::set<std::string_view> values;
  for (const std::string_view line : split_lines(text)) add_string_values(line, has_bare_values, values);
  return values;
}

// Also where the text was cut short in the middle of the value.
std::string without_value(std::string_view text, std::string_view value) {
  constexpr size_t telling_bytes = 8;
  const std::string_view start = value.substr(0, telling_bytes);
  // A plain word is the value only where it is quoted or assigned: "deleted" is also a word of ours.
  const bool is_plain_word = std::ranges::all_of(value, is_lower);
  std::string kept;
  size_t from = 0;
  for (size_t at = text.find(start); at != std::string_view::npos;
       at = text.find(start, std::max(at + 1, from))) {
    const auto end = static_cast<size_t>(std::ranges::mismatch(text.substr(at), value).in1 - text.begin());
    const std::string_view before = text.substr(0, at);
    const bool is_whole = end - at == value.size() && (end == text.size() || !is_alphanumeric(text[end]));
    const bool is_set_apart = before.ends_with(": ") || before.ends_with("= ") ||
                              (at > 0 && contains("\"'`=", before.substr(at - 1)));
    if ((!is_whole && !text.substr(end).starts_with("…")) || (at > 0 && is_alphanumeric(before.back())) ||
        (is_plain_word && !is_set_apart)) {
      continue;
    }
    kept += Span{from, at}.of(text);
    kept += Disclosure::withheld;
    from = end;
  }
  return kept += text.substr(from);
}

}  // namespace

const std::vector<std::string>& Disclosure::uncommitted_values(std::string_view path) {
  const auto [entry, is_new] = uncommitted_values_.try_emplace(std::string(path));
  std::vector<std::string>& values = entry->second;
  // A document's quotations and code spans are its wording, not values.
  if (!is_new || !now_->is_working_tree() || is_one_of(extension(path), "md markdown mdx rst")) return values;
  const std::string* const bytes = now_->type(path) == git::EntryType::none ? nullptr : now_->read(path);
  if (bytes == nullptr || is_binary(*bytes) || now_->blob(path)) return values;
  const std::string* const committed_bytes = repository_->at(now_->commit()).read(path);
  const std::string committed_text = committed_bytes != nullptr ? decode(*committed_bytes) : "";
  const std::set<std::string_view> committed = string_values(path, committed_text);
  const std::string text = decode(*bytes);
  for (const std::string_view value : string_values(path, text)) {
    if (!is_harmless_value(value) && !committed.contains(value)) values.emplace_back(value);
  }
  return values;
}

bool Disclosure::is_uncommitted_in(std::string_view path, std::string_view value) {
  const std::string* const bytes = now_->read(path);
  return bytes != nullptr && contains(*bytes, value) &&
         std::ranges::binary_search(uncommitted_values(path), value, std::less<>{});
}

// Only the name beside it shows that a value is a password.
bool Disclosure::is_credential_in(std::string_view path, std::string_view value) {
  const std::string* const bytes = path.empty() ? nullptr : now_->read(path);
  if (bytes == nullptr || !contains(*bytes, value)) return false;
  return std::ranges::any_of(find_credentials(*bytes), [&](const Credential& credential) {
    return contains(value, credential.span.of(*bytes));
  });
}

std::string Disclosure::shown(std::string_view text, std::string_view path, std::string_view known) {
  std::string kept = without_credentials(text);
  if (path.empty()) return kept;
  for (const std::string& value : uncommitted_values(path)) {
    std::string without = without_value(kept, value);
    if (without != kept && !contains_word(known, value) && !now_->exists(value)) kept = std::move(without);
  }
  return kept;
}

bool Disclosure::may_copy(std::string_view value, std::string_view path, std::string_view known) {
  if (is_harmless_value(value)) return true;
  if (!find_credentials(value).empty() || is_credential_in(path, value)) return false;
  if (!now_->is_working_tree() || contains_word(known, value) || now_->exists(value)) return true;
  // `path` may be ignored, and so be missing from the status.
  return (path.empty() || !is_uncommitted_in(path, value)) &&
         std::ranges::none_of(repository_->status(),
                              [&](const git::Dirty& dirty) { return is_uncommitted_in(dirty.path, value); });
}

}  // namespace carry::workspace
