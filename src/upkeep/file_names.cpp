#include "upkeep/file_names.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::upkeep {
namespace {

bool has_name_part(std::string_view name, std::string_view parts) {
  std::string spaced = ascii_lower(name);
  std::ranges::replace_if(
      spaced, [](char c) { return !is_letter(c); }, ' ');
  return std::ranges::any_of(split(spaced, ' '),
                             [&](std::string_view word) { return is_one_of(word, parts); });
}

}  // namespace

bool is_data_file(std::string_view path) {
  return is_one_of(ascii_lower(extension(path)), "json jsonl yml yaml");
}

bool is_set_aside(std::string_view path) {
  return is_vendored(path) ||
         has_name_part(path, "archive archives archived template templates backup backups") ||
         has_name_part(folder_of(path), "old attic examples fixtures testdata completed");
}

bool is_named_as_log(std::string_view path) {
  constexpr std::string_view logs =
      "log logs changelog worklog devlog journal journals diary history sessions";
  return has_name_part(path, logs) && !has_name_part(file_stem(path), "decision decisions lessons learnings");
}

bool is_named_as_curated(std::string_view path) {
  return std::ranges::find(instruction_files, file_name(path)) != instruction_files.end() ||
         has_name_part(file_name(folder_of(path)), "rules") ||
         has_name_part(file_stem(path),
                       "rules conventions lessons learnings gotchas contributing guidelines");
}

bool is_named_as_memory(std::string_view path) {
  return has_name_part(path, "memory memories learnings lessons");
}

}  // namespace carry::upkeep
