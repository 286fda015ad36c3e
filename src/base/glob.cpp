#include "carry/base/glob.hpp"

#include <re2/re2.h>

#include <vector>

#include "carry/base/text.hpp"

namespace carry {
namespace {

constexpr std::string_view wildcards = "*?{}";

/// Marks the braces that have a partner. The others are plain characters.
std::vector<bool> paired_braces(std::string_view glob) {
  std::vector<bool> paired(glob.size());
  std::vector<size_t> open;
  for (size_t at = 0; at < glob.size(); ++at) {
    if (glob[at] == '{') open.push_back(at);
    if (glob[at] != '}' || open.empty()) continue;
    paired[at] = paired[open.back()] = true;
    open.pop_back();
  }
  return paired;
}

std::string as_expression(std::string_view glob, std::string_view placeholder) {
  const std::vector<bool> paired = paired_braces(glob);
  std::string expression;
  size_t depth = 0;
  for (size_t at = 0; at < glob.size();) {
    const std::string_view rest = glob.substr(at);
    const auto take = [&](size_t size, std::string_view meaning) {
      expression += meaning;
      at += size;
    };
    if (!placeholder.empty() && rest.starts_with(placeholder)) {
      take(placeholder.size(), "([^/]+)");
    } else if (rest.starts_with("**/") && (at == 0 || contains("/{,", glob.substr(at - 1, 1)))) {
      take(3, "(?:[^/]*/)*");
    } else if (rest == "/**" || glob == "**") {
      take(rest.size(), at == 0 ? ".*" : "(?:/.*)?");
    } else if (rest[0] == '*' || rest[0] == '?') {
      take(1, rest[0] == '*' ? "[^/]*?" : "[^/]");
    } else if (paired[at]) {
      depth = rest[0] == '{' ? depth + 1 : depth - 1;
      take(1, rest[0] == '{' ? "(?:" : ")");
    } else {
      take(1, rest[0] == ',' && depth > 0 ? "|" : RE2::QuoteMeta(std::string(1, rest[0])));
    }
  }
  return expression;
}

}  // namespace

bool is_glob(std::string_view text) {
  return text.find_first_of("*?") != std::string_view::npos || (contains(text, "{") && contains(text, ","));
}

bool Glob::matches(std::string_view path) const {
  // Whole trees are matched, and most paths differ in their first letters.
  for (size_t i = 0;
       i < pattern_.size() && (is_alphanumeric(pattern_[i]) || pattern_[i] == '.' || pattern_[i] == '_');
       ++i) {
    if (i == path.size() || path[i] != pattern_[i]) return false;
  }
  if (pattern_.find_first_of(wildcards) == std::string::npos) return path == pattern_;
  return has_fixed_ends(path) && RE2::FullMatch({path.data(), path.size()}, expression());
}

std::optional<std::string> Glob::captured(std::string_view path) const {
  std::string text;
  if (!has_fixed_ends(path) || !RE2::FullMatch({path.data(), path.size()}, expression(), &text))
    return std::nullopt;
  return text;
}

// A slash beside a wildcard is left out, because `a/**` matches `a` and `**/b` matches `b`.
bool Glob::has_fixed_ends(std::string_view path) const {
  std::string_view start = std::string_view(pattern_).substr(0, pattern_.find_first_of(wildcards));
  std::string_view end = std::string_view(pattern_).substr(pattern_.find_last_of(wildcards) + 1);
  if (start.ends_with('/')) start.remove_suffix(1);
  if (end.starts_with('/')) end.remove_prefix(1);
  return path.starts_with(start) && path.ends_with(end);
}

const RE2& Glob::expression() const {
  if (!expression_) {
    // A path is bytes, which need not be UTF-8.
    RE2::Options options(RE2::Latin1);
    options.set_dot_nl(true);
    options.set_log_errors(false);
    expression_ = std::make_shared<const RE2>(as_expression(pattern_, placeholder_), options);
  }
  return *expression_;
}

}  // namespace carry
