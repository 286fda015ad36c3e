#include "carry/check/note_sources.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::check {
namespace {

using Sources = std::vector<NoteSource>;

// A draft is read as the carry's next version, so that its unchanged lines keep their age.
Result<Sources> draft_source(const workspace::Workspace& workspace, const std::optional<std::string>& draft) {
  auto bytes = draft ? *draft : os::read_standard_input(read::size_limit);
  if (!bytes) return fail(bytes.error());
  const auto carry = workspace::find_carry(workspace).value_or(std::nullopt);
  return Sources{{carry.value_or(join_path(workspace.folder, "<stdin>")), std::move(*bytes)}};
}

Result<Sources> sources_in_folder(const workspace::Workspace& workspace, const std::string& folder) {
  const auto notes = workspace::find_notes(workspace);
  Sources sources;
  for (const auto* paths : {&notes.carries, &notes.standing}) {
    for (const auto& path : *paths) {
      if (is_within(path, folder)) sources.push_back({path});
    }
  }
  if (sources.empty())
    return fail("{} is a folder, and no note was found in it", folder.empty() ? "." : folder);
  return sources;
}

Result<Sources> memory_sources(const std::vector<std::string>& files) {
  Sources sources;
  for (const std::string& file : files) {
    auto bytes = os::read_file(file, read::size_limit);
    if (!bytes) return fail(bytes.error());
    sources.push_back({file, std::move(*bytes)});
  }
  return sources;
}

Result<Sources> sources_for(const workspace::Workspace& workspace, const std::string& argument) {
  if (const auto files = workspace::memory_files(workspace, argument); !files.empty())
    return memory_sources(files);
  const auto path = workspace::repository_path(workspace, argument);
  if (!path) return fail(path.error());
  const bool is_folder = path->empty() || workspace.now->type(*path) == git::EntryType::folder;
  return is_folder ? sources_in_folder(workspace, *path) : Sources{{*path}};
}

}  // namespace

Result<Sources> named_sources(const workspace::Workspace& workspace,
                              const std::vector<std::string>& arguments,
                              const std::optional<std::string>& draft) {
  Sources all;
  for (const auto& argument : arguments) {
    auto sources = argument == "-" ? draft_source(workspace, draft) : sources_for(workspace, argument);
    if (!sources) return sources;
    for (auto& source : *sources) {
      const auto same = std::ranges::find(all, source.path, &NoteSource::path);
      if (same == all.end()) {
        all.push_back(std::move(source));
      } else if (!same->bytes) {
        same->bytes = std::move(source.bytes);
      }
    }
  }
  return all;
}

}  // namespace carry::check
