#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "carry/app/cli/command.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/os/file.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

// Each module, and the modules that it may include.
const std::map<std::string_view, std::string_view> may_use = {
    {"base", ""},
    {"os", "base"},
    {"text", "base"},
    {"git", "base os text"},
    {"read", "base text"},
    {"project", "base text git read"},
    {"workspace", "base os text git read"},
    {"observe", "base os text git read workspace"},
    {"rank", "base"},
    {"evidence", "base text git read project workspace rank"},
    {"check", "base os text git read project workspace rank evidence observe"},
    {"upkeep", "base os text git read project workspace observe check"},
    {"report", "base text git read workspace observe check upkeep"},
    {"brief", "base os text git read workspace observe check upkeep report"},
    {"hook", "base os text git read workspace observe check upkeep report brief"},
    {"restart", "base os text git read workspace observe check upkeep report brief"},
    {"mcp", "base os text git read workspace observe check upkeep report brief restart"},
    {"cli", "base os text git read workspace observe check upkeep report brief hook restart mcp"},
    {"packaging", "base os report cli"},
};

// The start of a library's headers, and the only module that may include them.
const std::map<std::string_view, std::string_view> confined = {
    {"git2", "git"}, {"tree_sitter/", "project"}, {"md4c", "read"},
    {"CLI/", "cli"}, {"iostream", "cli"},         {"regex>", ""}};

std::vector<std::string> files_below(const std::string& folder) {
  std::vector<std::string> files;
  for (const auto& entry : os::list_folder(project_path(folder))) {
    const std::string path = join_path(folder, entry.name);
    const auto below = entry.type == os::FileType::folder ? files_below(path) : std::vector{path};
    files.insert(files.end(), below.begin(), below.end());
  }
  return files;
}

std::string text_of(const std::string& path) {
  const auto text = os::read_file(project_path(path), size_t{1} << 20U);
  REQUIRE_MESSAGE(text.has_value(), "cannot read ", path);
  return *text;
}

/// The module that a path below src or include/carry belongs to. Each front end in app is one.
std::string_view module_of(std::string_view path) {
  const auto parts = split(path, '/');
  return parts[0] == "app" ? parts.at(1) : parts[0];
}

bool may_include(std::string_view module, std::string_view line) {
  const auto header = line.substr(line.find_first_of("\"<") + 1);
  if (contains(line, "<")) {
    return std::ranges::none_of(confined, [&](const auto& library) {
      return header.starts_with(library.first) && module != library.second;
    });
  }
  const auto parts = split(header, '/');
  if (parts[0] == "carry") {
    const auto used = module_of(header.substr(parts[0].size() + 1));
    return used == module || is_one_of(used, may_use.at(module));
  }
  // A private header belongs to its own module; a name alone is a list that the build generates.
  return parts.size() == 1 || module_of(header) == module;
}

std::string listed(const std::set<std::string>& names) {
  return join({names.begin(), names.end()}, " ");
}

TEST_CASE("the rule for includes tells what is allowed from what is not") {
  CHECK(may_include("check", "#include \"carry/git/types.hpp\""));
  CHECK_FALSE(may_include("read", "#include \"carry/git/types.hpp\""));
  CHECK_FALSE(may_include("hook", "#include \"carry/app/restart/save.hpp\""));
  CHECK_FALSE(may_include("check", "#include \"git/state.hpp\""));
  CHECK_FALSE(may_include("check", "#include <git2.h>"));
}

TEST_CASE("modules include only those below them") {
  for (const std::string top : {"src", "include/carry"}) {
    for (const auto& path : files_below(top)) {
      const auto inner = std::string_view(path).substr(top.size() + 1);
      if (!contains(inner, "/") || !is_one_of(extension(path), "cpp hpp")) continue;
      REQUIRE_MESSAGE(may_use.contains(module_of(inner)), path);
      const std::string text = text_of(path);
      for (const auto line : split_lines(text)) {
        if (line.starts_with("#include "))
          CHECK_MESSAGE(may_include(module_of(inner), line), path, ": ", std::string(line));
      }
    }
  }
}

TEST_CASE("only the git module words git's arguments") {
  for (const auto& path : files_below("src")) {
    const std::string text = path.starts_with("src/git/") ? "" : text_of(path);
    CHECK_FALSE_MESSAGE((contains(text, "git::ask(") || contains(text, "git::program(")), path);
  }
}

TEST_CASE("no folder has more than 30 source files") {
  constexpr size_t most_files = 30;
  std::map<std::string, size_t> counts;
  for (const std::string top : {"src", "include"}) {
    for (const auto& path : files_below(top)) {
      if (is_one_of(extension(path), "cpp hpp")) ++counts[std::string(folder_of(path))];
    }
  }
  for (const auto& folder : counts) CHECK_MESSAGE(folder.second <= most_files, folder.first);
}

TEST_CASE("kinds, fixtures and sections of the manual match one to one") {
  std::set<std::string> registered;
  for (const auto& kind : check::kinds()) CHECK(registered.emplace(kind.name).second);

  std::set<std::string> with_fixtures;
  for (const auto& path : files_below("fixtures/claims")) {
    if (extension(path) == "cases") with_fixtures.emplace(split(file_stem(path), '-').front());
  }
  CHECK(listed(with_fixtures) == listed(registered));

  std::set<std::string> documented;
  for (const auto& path : files_below("docs/claims")) {
    const std::string text = text_of(path);
    for (const auto line : split_lines(text)) {
      if (line.starts_with("## `")) CHECK_MESSAGE(documented.emplace(split(line, '`').at(1)).second, path);
    }
  }
  CHECK(listed(documented) == listed(registered));
}

TEST_CASE("the manual has every command and option") {
  std::string manual;
  for (const auto& path : files_below("docs")) manual += text_of(path);
  const std::string overview = text_of("docs/commands.md");
  for (const auto& command : cli::commands()) {
    CHECK_MESSAGE(contains(overview, fmt::format("`carry {}", command.name)), std::string(command.name));
    for (const auto& option : command.options)
      CHECK_MESSAGE((option.is_positional() || contains(manual, option.name)), std::string(option.name));
  }
}

TEST_CASE("links in the manual lead to files") {
  auto pages = files_below("docs");
  pages.emplace_back("README.md");
  for (const auto& path : pages) {
    const std::string text = text_of(path);
    for (size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      const std::string_view line = std::string_view(text).substr(0, at).substr(text.rfind('\n', at) + 1);
      if (contains(target, "://") || std::ranges::count(line, '`') % 2 == 1) continue;
      CHECK_MESSAGE(
          (os::inspect(project_path(join_path(folder_of(path), target))).type != os::FileType::none), path,
          ": ", target);
    }
  }
}

}  // namespace
}  // namespace carry::test
