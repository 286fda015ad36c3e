#include "carry/git/submodules.hpp"

#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "git/state.hpp"

namespace carry::git {

std::vector<std::string> submodule_paths(Repository& repository, const Oid& commit) {
  const auto file = repository.at(commit).blob(".gitmodules");
  if (!file) return {};
  // An entry is "submodule.NAME.path", a line end, and the path.
  const std::string listing = ask(repository, {"config", "--null", "--no-includes", "--blob", file->hex(),
                                               "--get-regexp", R"(^submodule\..*\.path$)"})
                                  .value_or("");
  std::vector<std::string> paths;
  for (const auto entry : split(listing, '\0')) {
    if (contains(entry, "\n")) paths.emplace_back(entry.substr(entry.find('\n') + 1));
  }
  return paths;
}

Oid submodule_pin(Repository& repository, const Oid& commit, std::string_view path) {
  const Commit* const found = repository.commit(commit);
  const TreeEntry entry = found != nullptr ? repository.state().store.entry_at(*found, path) : TreeEntry{};
  return entry.type == EntryType::submodule ? entry.id : Oid{};
}

Repository* checked_out_submodule(Repository& repository, const std::string& path) {
  Repository* inner = nullptr;
  repository.state().gaps->forgiving([&] {
    inner = repository.state().submodule(path);
    return true;
  });
  return inner;
}

}  // namespace carry::git
