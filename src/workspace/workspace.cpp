#include "carry/workspace/workspace.hpp"

#include <algorithm>

#include "carry/base/jobs.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/heap.hpp"
#include "carry/os/process.hpp"
#include "carry/read/note.hpp"
#include "carry/text/cue_table.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"
#include "carry/workspace/faulty_config.hpp"

namespace carry::workspace {
namespace {

// A role is put into paths and globs, where it must stay one plain name.
bool is_role_name(std::string_view role) {
  return !role.empty() && role != "." && role != ".." && printable(role) == role &&
         role.find_first_of("/\\*?{}") == std::string_view::npos;
}

std::optional<std::string> below_root(const git::Repository& repository, std::string_view absolute) {
  const std::string root = os::real_path(repository.root()).value_or(repository.root());
  if (root.empty() || !is_within(absolute, root)) return std::nullopt;
  absolute.remove_prefix(root.size());
  return std::string(absolute.substr(absolute.starts_with('/') ? 1 : 0));
}

// Resolves the links among a path's folders, as far as they exist. Its last part stays as it is named.
std::string with_real_folders(std::string_view absolute) {
  for (auto folder = folder_of(absolute); !folder.empty(); folder = folder_of(folder)) {
    if (const auto real = os::real_path(std::string(folder))) {
      return "/" + normal_path(real->substr(1).append(absolute.substr(folder.size()))).value_or("");
    }
  }
  return std::string(absolute);
}

Result<std::string> read_from_disk(const git::Repository& repository, const std::string& path) {
  const std::string absolute = join_path(repository.root(), path);
  if (const auto real = os::real_path(absolute); real && !below_root(repository, *real)) {
    return fail("cannot read {}: it is a link that leaves the repository", path);
  }
  return os::read_file(absolute, read::size_limit).map_error([&](const Error& error) {
    return Error{replace_all(error.message, absolute, path)};
  });
}

Result<std::string> read_text_file(const git::Repository& repository, git::Snapshot& files,
                                   const std::string& path) {
  if (files.is_working_tree() && os::inspect(join_path(repository.root(), path)).type != os::FileType::none) {
    return read_from_disk(repository, path);
  }
  if (const std::string* bytes = files.read(path)) return *bytes;
  const std::string where = files.is_working_tree() ? "" : " at " + files.commit().brief();
  switch (files.type(path)) {
    case git::EntryType::none:
      return fail("{} does not exist{}", path, where);
    case git::EntryType::file:
      return fail("cannot read {}{}: it is larger than the limit of {} MB, or this clone lacks it", path,
                  where, read::size_limit >> 20U);
    default:
      return fail("cannot read {}{}: it is not a regular file", path, where);
  }
}

Result<Config> read_config(git::Repository& repository, git::Snapshot& now) {
  const std::string name(config_file);
  const auto on_disk = [&](std::string_view path) {
    return !repository.root().empty() &&
           os::inspect(join_path(repository.root(), path)).type != os::FileType::none;
  };
  // A file that is not committed, or is younger than the revision, still says where the notes are.
  if (!now.is_working_tree() && now.exists(name)) {
    return read_text_file(repository, now, name).and_then(parse_config);
  }
  if (on_disk(name)) return read_from_disk(repository, name).and_then(parse_config);
  if (on_disk(".carry.yaml")) return fail(".carry.yaml is not read; rename it to {}", name);
  return Config{};
}

// Each key is tried on its own, from its line to the next that starts a key.
Result<Config> read_sound_keys(git::Repository& repository, git::Snapshot& /*now*/) {
  const std::string text = decode(read_from_disk(repository, std::string(config_file)).value_or(""));
  std::vector<std::string> entries(1);
  for (const std::string_view line : split_lines(text)) {
    if (!line.empty() && is_letter(line.front())) entries.emplace_back();
    entries.back() += fmt::format("{}\n", line);
  }
  std::string sound;
  for (const std::string& entry : entries) {
    if (parse_config(sound + entry)) sound += entry;
  }
  return parse_config(sound);
}

Result<git::Snapshot*> choose_now(git::Repository& repository, const std::optional<std::string>& revision) {
  if (revision) {
    const auto commit = repository.resolve(*revision);
    if (!commit) return fail("'{}' names no commit in this repository", *revision);
    return &repository.at(*commit);
  }
  if (repository.root().empty())
    return fail("this repository has no working tree; use `carry check --at REV`");
  return &repository.working_tree();
}

// A session may run `carry` in another repository or for another role, where the loop's note means nothing.
std::optional<std::string> note_of_loop(const git::Repository& repository, const Place& place) {
  const auto note = os::environment("CARRY_NOTE");
  if (!note || !note->starts_with('/') ||
      place.role.value_or("") != os::environment("CARRY_ROLE").value_or(""))
    return std::nullopt;
  return below_root(repository, with_real_folders(*note));
}

// In a client's own folder, such as ~/.claude, or in one that is named for memories.
bool is_memory_file(std::string_view path) {
  const auto is_memory_place = [](std::string_view part) {
    return is_one_of(
        ascii_lower(part),
        "memory memories memory.md claude.md agents.md gemini.md .claude .codex .gemini .copilot .cursor");
  };
  return is_document(path) && std::ranges::any_of(split(path, '/'), is_memory_place);
}

Result<Workspace> open_with(const Place& place, Deadline deadline,
                            Result<Config> (*config_of)(git::Repository&, git::Snapshot&)) {
  if (place.role && !is_role_name(*place.role)) {
    return fail("'{}' cannot be a role: it must be one name, without slashes or wildcards", *place.role);
  }
  const auto folder = os::real_path(place.folder);
  if (!folder || os::inspect(*folder).type != os::FileType::folder) {
    return fail("cannot work in {}: there is no such folder", place.folder);
  }
  os::expect_large_heap();
  // Nearly every command reads a note next, and these take about as long as each other.
  Jobs loading_cues(1, [](size_t, Jobs::Thread) { CueTable::of("en"); });
  auto repository = git::Repository::open(place.folder, deadline);
  if (!repository) return fail(repository.error());
  const auto now = choose_now(**repository, place.at);
  if (!now) return fail(now.error());
  auto config = config_of(**repository, **now);
  if (!config) return fail(config.error());
  std::string relative = below_root(**repository, *folder).value_or("");
  auto loop_note = note_of_loop(**repository, place);
  auto versions = std::make_unique<VersionCache>(**repository);
  return Workspace{
      std::move(*repository), *now, std::move(*config), place.role, std::move(relative), std::move(loop_note),
      std::move(versions)};
}

}  // namespace

Result<Workspace> open_workspace(const Place& place, Deadline deadline) {
  return open_with(place, deadline, read_config);
}

Result<Workspace> open_despite_config(const Place& place, Deadline deadline) {
  return open_with(place, deadline, read_sound_keys);
}

Result<std::string> repository_path(const Workspace& workspace, std::string_view argument) {
  if (argument.empty()) return fail("an empty argument names no file");
  const std::string& root = workspace.repository->root();
  const bool is_absolute = argument.starts_with('/');
  std::optional<std::string> path;
  if (!root.empty() && (is_absolute || workspace.now->is_working_tree())) {
    const std::string absolute =
        is_absolute ? std::string(argument) : join_path(join_path(root, workspace.folder), argument);
    path = below_root(*workspace.repository, with_real_folders(absolute));
  } else if (!is_absolute) {
    path = normal_path(join_path(workspace.folder, argument));
  }
  if (!path) return fail("{} is outside the repository", argument);
  return *path;
}

std::vector<std::string> memory_files(const Workspace& workspace, std::string_view argument) {
  const git::Repository& repository = *workspace.repository;
  const auto named = os::real_path(argument.starts_with('/')
                                       ? std::string(argument)
                                       : join_path(join_path(repository.root(), workspace.folder), argument));
  if (!named || repository_path(workspace, argument)) return {};
  std::vector<std::string> files;
  for (const os::FolderEntry& entry : os::list_folder(*named)) files.push_back(join_path(*named, entry.name));
  if (files.empty()) files = {*named};
  std::erase_if(files, [](const std::string& path) { return !is_memory_file(path); });
  return files;
}

Result<std::string> read_note(const Workspace& workspace, const std::string& path) {
  return read_note(workspace, *workspace.now, path);
}

Result<std::string> read_note(const Workspace& workspace, git::Snapshot& files, const std::string& path) {
  return read_text_file(*workspace.repository, files, path);
}

}  // namespace carry::workspace
