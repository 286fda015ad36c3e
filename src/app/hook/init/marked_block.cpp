#include "app/hook/init/marked_block.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::hook {
namespace {

constexpr std::string_view block_opening = "# carry: begin";
constexpr std::string_view block_closing = "# carry: end";

}  // namespace

std::string with_block(std::string_view text, size_t offset, std::string_view lines, size_t indentation) {
  const std::string_view line_end = text.ends_with("\r\n") ? "\r\n" : "\n";
  const std::string marked =
      fmt::format("{} (carry init --uninstall takes this out)\n{}{}", block_opening, lines, block_closing);
  std::string block(offset > 0 && text[offset - 1] != '\n' ? line_end : "");
  for (const std::string_view line : split_lines(marked)) {
    block += fmt::format("{:{}}{}{}", "", indentation, line, line_end);
  }
  return std::string(text).insert(offset, block);
}

Result<std::string> without_blocks(std::string_view text) {
  std::string rest;
  bool inside = false;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const bool opens = trim(line).starts_with(block_opening);
    if (opens && inside) break;
    if (!inside && !opens) rest += line;
    inside = opens || (inside && trim(line) != block_closing);
  }
  if (inside) return fail("it has \"{}\" without \"{}\"", block_opening, block_closing);
  return rest;
}

bool calls_carry(std::string_view text, std::string_view event) {
  const std::string call = fmt::format("carry hook {}", event);
  return std::ranges::any_of(split_lines(text), [&](std::string_view line) {
    return contains(line, call) && !trim(line).starts_with('#');
  });
}

}  // namespace carry::hook
