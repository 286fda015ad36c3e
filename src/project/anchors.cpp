#include "carry/project/anchors.hpp"

#include <algorithm>
#include <map>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/read/note.hpp"

namespace carry::project {
namespace {

/// Letters and digits in lower case, and the signs of `kept`, with a space as "-".
std::string spelled_with(std::string_view text, std::string_view kept) {
  const std::string lower = folded(text);
  std::string spelled;
  for (size_t offset = 0; offset < lower.size();) {
    const char sign = lower[offset];
    const char32_t code_point = next_code_point(lower, offset);
    if (is_ascii(sign) ? is_alphanumeric(sign) || contains(kept, {&sign, 1}) : is_word_character(code_point))
      append_code_point(spelled, sign == ' ' ? U'-' : code_point);
  }
  return spelled;
}

/// What a reader sees of a heading: no link's destination, HTML tag or closing "#".
std::string title_of(std::string_view heading) {
  std::string title(heading.substr(0, heading.find('\n')));
  for (const auto& [open, close] : {std::pair{"](", ')'}, {"{#", '}'}, {"<", '>'}}) {
    for (size_t at = title.find(open); at != std::string::npos; at = title.find(open, at)) {
      const size_t end = title.find(close, at);
      if (end == std::string::npos ||
          std::count(title.begin(), title.begin() + static_cast<std::ptrdiff_t>(at), '`') % 2 == 1)
        break;
      title.erase(at, end + 1 - at);
    }
  }
  title.erase(title.find_last_not_of("# \t\r") + 1);
  return title.erase(0, title.find_first_not_of("#> \t"));
}

}  // namespace

bool Anchors::has(std::string_view anchor) const {
  const std::string wanted = spelled_with(anchor, "");
  const auto is_it = [&](const std::string& other) { return spelled_with(other, "") == wanted; };
  return wanted.empty() || is_one_of(wanted, "top readme") || std::ranges::any_of(of_headings, is_it) ||
         std::ranges::any_of(named, is_it);
}

std::optional<Anchors> anchors_of(std::string_view path, std::string_view bytes) {
  if (!is_one_of(ascii_lower(extension(path)), "md markdown mdx")) return std::nullopt;
  const auto document = read::parse(bytes, path);
  if (!document) return std::nullopt;
  Anchors anchors;
  std::map<std::string, size_t> uses;
  for (const read::Block& block : document->blocks) {
    if (block.type != read::Block::Type::heading) continue;
    const std::string slug = spelled_with(title_of(document->text_of(block.span)), " -_");
    const size_t earlier = uses[slug]++;
    anchors.of_headings.push_back(earlier == 0 ? slug : slug + "-" + std::to_string(earlier));
  }
  const std::string_view text = document->text;
  for (const std::string_view sign : {" id=", " name=", "{#"}) {
    for (size_t at = text.find(sign); at != std::string_view::npos; at = text.find(sign, at + 1)) {
      const size_t start = std::min(text.find_first_not_of("\"'", at + sign.size()), text.size());
      anchors.named.emplace_back(text.substr(start, text.find_first_of("\"'}> \n", start) - start));
    }
  }
  return anchors;
}

}  // namespace carry::project
