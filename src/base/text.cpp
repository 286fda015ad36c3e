#include "carry/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace carry {

size_t find_word(std::string_view text, std::string_view word, size_t from) {
  if (word.empty()) return std::string_view::npos;
  // std::string_view::find stops at every occurrence of the first letter, which is slow over whole files.
  const auto find_from = [&](size_t start) {
    const void* const found =
        start < text.size() ? ::memmem(text.data() + start, text.size() - start, word.data(), word.size())
                            : nullptr;
    return found != nullptr ? static_cast<size_t>(static_cast<const char*>(found) - text.data())
                            : std::string_view::npos;
  };
  for (size_t at = find_from(from); at != std::string_view::npos; at = find_from(at + 1)) {
    const size_t end = at + word.size();
    const bool starts = at == 0 || !is_identifier_char(text[at - 1]);
    if (starts && (end == text.size() || !is_identifier_char(text[end]))) return at;
  }
  return std::string_view::npos;
}

bool is_one_of(std::string_view word, std::string_view list) {
  if (word.empty() || contains(word, " ")) return false;
  for (size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  auto lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (auto& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) joined += separator;
    joined += parts[i];
  }
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t at = text.find(from); !from.empty() && at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (is_upper(c)) c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string counted(size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::string shortened(std::string_view text, size_t bytes) {
  constexpr std::string_view ellipsis = "…";
  if (text.size() <= bytes) return std::string(text);
  if (bytes < ellipsis.size()) return {};
  size_t end = bytes - ellipsis.size();
  while (end > 0 && is_continuation_byte(text[end])) --end;
  return std::string(text.substr(0, end)).append(ellipsis);
}

std::string shell_word(const std::string& word) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char c) {
    return is_identifier_char(c) || contains("-./:=@%+,", {&c, 1});
  });
  if (is_plain) return word;
  if (printable(word) == word) return "'" + replace_all(word, "'", R"('\'')") + "'";
  std::string escaped = "$'";
  for (const char c : word) {
    escaped += is_identifier_char(c) || c == '.' || c == '/'
                   ? std::string(1, c)
                   : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return escaped + "'";
}

}  // namespace carry
