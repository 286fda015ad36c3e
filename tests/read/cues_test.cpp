#include <doctest/doctest.h>

#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "support/sandbox.hpp"

namespace carry::read {
namespace {

void add_texts(const std::string& folder, std::vector<std::string>& texts) {
  for (const os::FolderEntry& entry : os::list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    if (entry.type == os::FileType::folder) add_texts(path, texts);
    if (entry.type == os::FileType::file) texts.push_back(os::read_file(path, size_t{1} << 20U).value());
  }
}

std::set<std::string> cues_defined_in(const std::string& folder) {
  std::vector<std::string> tables;
  add_texts(test::project_path(folder), tables);
  std::set<std::string> names;
  for (const std::string& table : tables) {
    for (const auto line : split_lines(table)) {
      if (!line.empty() && !line.starts_with('#')) names.emplace(line.substr(0, line.find(':')));
    }
  }
  return names;
}

std::set<std::string> cues_used() {
  std::vector<std::string> sources;
  add_texts(test::project_path("src"), sources);
  std::set<std::string> names;
  for (const std::string& source : sources) {
    for (size_t end = source.find("\"_cue"); end != std::string::npos; end = source.find("\"_cue", end + 1)) {
      const size_t begin = source.rfind('"', end - 1) + 1;
      names.insert(source.substr(begin, end - begin));
    }
  }
  return names;
}

}  // namespace

TEST_CASE("every cue that the code asks for is defined in English") {
  const auto english = cues_defined_in("src/text/cues/en");
  const auto used = cues_used();
  CHECK(used.size() > 100);
  for (const std::string& name : used) CHECK_MESSAGE(english.contains(name), name);
}

TEST_CASE("other languages define no cue that English lacks") {
  const auto english = cues_defined_in("src/text/cues/en");
  for (const std::string& name : cues_defined_in("src/text/cues"))
    CHECK_MESSAGE(english.contains(name), name);
}

}  // namespace carry::read
