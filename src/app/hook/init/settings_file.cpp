#include "app/hook/init/settings_file.hpp"

#include <toml++/toml.h>

#include <sstream>

#include "app/hook/init/json_text.hpp"
#include "app/hook/init/marked_block.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"

namespace carry::hook {
namespace {

// Keys that were put below the block, or inside it, would be lost or would fall to another table.
Result<std::string> without_tables(std::string_view text, const std::string& tables) {
  const auto before = parse_toml(text);
  if (!before) return fail(before.error());
  auto rest = without_blocks(text);
  if (!rest) return rest;
  const Json ours = parse_toml(tables).value().flatten();
  const Json kept = parse_toml(*rest).value_or(Json()).flatten();
  const Json all = before->flatten();
  for (const auto& [key, value] : all.items()) {
    if (!ours.contains(key) && !kept.contains(key)) return fail("carry's block in it has been added to");
  }
  return rest;
}

}  // namespace

Result<Json> parse_toml(std::string_view text) {
  try {
    std::ostringstream as_json;
    as_json << toml::json_formatter(toml::parse(text));
    return parse_json(as_json.str());
  } catch (const toml::parse_error& error) {
    return fail("it is not valid TOML (line {})", error.source().begin.line);
  }
}

Result<Json> read_settings(const std::string& path) {
  if (os::inspect(path).type == os::FileType::none) return Json();
  const auto text = os::read_file(path, edited_file_limit);
  if (!text) return fail(text.error());
  if (trim(*text).empty()) return Json();
  if (extension(path) == "toml") return parse_toml(*text);
  return json_root(*text, true).map([&](Span) { return Json::parse(*text, nullptr, false, true); });
}

Splice toml_splice(const std::string& tables, const std::function<bool(std::string_view)>& is_in) {
  const auto add = [tables, is_in](std::string_view text) -> Result<std::string> {
    if (const auto parsed = parse_toml(text); !parsed) return fail(parsed.error());
    if (is_in(text)) return std::string(text);
    std::string added = with_block(text, text.size(), tables);
    if (!parse_toml(added))
      return fail("its inline tables leave no place for {}", split_lines(tables).front());
    return added;
  };
  return {.add = add,
          .strip = [tables](std::string_view text) { return without_tables(text, tables); },
          .is_in = is_in};
}

}  // namespace carry::hook
