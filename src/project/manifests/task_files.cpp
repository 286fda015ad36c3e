#include "project/manifests/task_files.hpp"

#include "carry/base/text.hpp"

namespace carry::project {
namespace {

/// `names_in` gives the names that a rule defines, from what stands before its colon.
void read_rules(std::string_view text, std::string_view include_words, Manifest& manifest,
                std::vector<std::string_view> (*names_in)(std::string_view head)) {
  std::string* recipe = nullptr;
  for (const std::string_view line : split_lines(text)) {
    if (line.empty() || line.starts_with('#')) continue;
    if (is_one_of(trim(line).substr(0, trim(line).find(' ')), include_words) || contains(line, "$(eval")) {
      manifest.has_more_tasks = true;
    }
    if (is_space(line.front())) {
      if (recipe != nullptr) *recipe += trim(line);
      continue;
    }
    recipe = nullptr;
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const bool assigns = line.substr(colon).starts_with(":=") || line.substr(colon).starts_with("::=");
    if (assigns && !line.starts_with("alias ")) continue;
    for (const std::string_view name : names_in(line.substr(0, colon))) {
      // "%.o" makes files; "%", "test-%" and "$(TARGETS)" may make any name.
      if (contains(name, "$") || name.ends_with('%') || name.starts_with("%-") || name == ".DEFAULT") {
        manifest.has_more_tasks = true;
      } else if (!name.empty()) {
        recipe = &manifest.tasks[std::string(name)];
      }
    }
  }
}

}  // namespace

void read_makefile(std::string_view text, Manifest& manifest) {
  read_rules(text, "include -include sinclude", manifest, [](std::string_view head) {
    return contains(head, "=") ? std::vector<std::string_view>{} : split(head, ' ');
  });
}

void read_justfile(std::string_view text, Manifest& manifest) {
  read_rules(text, "import import? mod mod?", manifest, [](std::string_view head) {
    if (head.starts_with("alias ")) head = head.substr(head.find(' ') + 1);
    if (head.starts_with('@')) head.remove_prefix(1);
    return std::vector{head.substr(0, head.find(' '))};
  });
}

}  // namespace carry::project
