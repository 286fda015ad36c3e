#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"
#include "carry/text/encoding.hpp"
#include "carry/upkeep/size.hpp"
#include "upkeep/audit/load_path.hpp"

namespace carry::upkeep {
namespace {

void add_outside(std::vector<AuditedFile>& files, const std::string& place, AuditedFile file) {
  const auto bytes = os::read_file(place, read::size_limit);
  if (!bytes) return;
  file.outside = true;
  measure(file, *bytes);
  files.push_back(std::move(file));
}

// Claude Code names a project's folder after the main worktree's path.
std::string project_folder(const git::Repository& repository) {
  std::string_view common = repository.common_dir();
  if (common.ends_with('/')) common.remove_suffix(1);
  std::string name(file_name(common) == ".git" ? folder_of(common) : repository.root());
  std::ranges::replace_if(
      name, [](char c) { return !is_alphanumeric(c); }, '-');
  return name;
}

void add_home_files(std::vector<AuditedFile>& files, const git::Repository& repository,
                    const std::string& home) {
  for (const auto* name : {".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md"}) {
    add_outside(files, join_path(home, name),
                {.path = join_path("~", name), .sort = Sort::instructions, .via = "the user's own"});
  }
  const std::string index = fmt::format(".claude/projects/{}/memory/MEMORY.md", project_folder(repository));
  const size_t before = files.size();
  add_outside(files, join_path(home, index),
              {.path = join_path("~", index), .sort = Sort::memory, .via = "the client's memory"});
  if (files.size() == before) return;
  // The client loads the first 200 lines or 25 KB, and drops the rest without a word.
  constexpr size_t most_bytes = size_t{25} << 10U;
  files.back().budget = files.back().bytes > most_bytes ? workspace::Budget{.limit = most_bytes}
                                                        : workspace::Budget{.limit = 200, .in_lines = true};
}

}  // namespace

void measure(AuditedFile& file, std::string_view bytes) {
  const std::string text = decode(bytes);
  file.bytes = bytes.size();
  file.lines = split_lines(text).size();
  file.tokens = estimated_tokens(text);
}

std::vector<AuditedFile> files_outside(const workspace::Workspace& workspace) {
  std::vector<AuditedFile> files;
  const git::Repository& repository = *workspace.repository;
  if (!workspace.now->is_working_tree()) return files;
  if (const auto home = os::environment("HOME")) add_home_files(files, repository, *home);
  for (auto folder = folder_of(repository.root()); !folder.empty(); folder = folder_of(folder)) {
    for (const auto* name : {"CLAUDE.md", "CLAUDE.local.md"}) {
      const std::string path = join_path(folder, name);
      add_outside(files, path, {.path = path, .sort = Sort::instructions, .via = "above the repository"});
    }
  }
  return files;
}

}  // namespace carry::upkeep
