#include "app/restart/progress.hpp"

#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/session.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::restart {
namespace {

uint64_t digest_of(const std::string& file) {
  constexpr size_t read_up_to = size_t{1} << 20U;
  if (const auto bytes = os::read_file(file, read_up_to)) return stable_hash(*bytes);
  const auto info = os::inspect(file);
  return stable_hash(fmt::format("{} {}", info.size, info.modified));
}

std::set<std::string> changed_paths(git::Repository& repository, const WorkDone& before) {
  const WorkDone after = work_so_far(repository);
  std::set<std::string> paths;
  const auto add_commits = [&](const git::Oid& from, const git::Oid& to) {
    if (from == to) return;
    for (const auto& change : repository.changes(repository.at(from), repository.at(to))) {
      paths.insert(change.path);
    }
  };
  add_commits(before.head, after.head);
  for (const auto& [name, tip] : after.branches) {
    const auto old = before.branches.find(name);
    add_commits(old != before.branches.end() ? old->second : before.head, tip);
  }
  for (const auto& [path, digest] : after.uncommitted) {
    const auto old = before.uncommitted.find(path);
    if (old == before.uncommitted.end() || old->second != digest) paths.insert(path);
  }
  for (const auto& old : before.uncommitted) {
    if (!after.uncommitted.contains(old.first)) paths.insert(old.first);
  }
  return paths;
}

}  // namespace

WorkDone work_so_far(git::Repository& repository) {
  WorkDone work{.head = repository.head()};
  for (const auto& ref : repository.refs()) {
    if (ref.name.starts_with("refs/heads/")) work.branches.emplace(ref.name, ref.target);
  }
  for (const auto& dirty : repository.status()) {
    const std::string file = join_path(repository.root(), dirty.path);
    // The loop's own log grows even when no work is done.
    if (!os::is_own_output(file)) work.uncommitted.emplace(dirty.path, digest_of(file));
  }
  return work;
}

bool has_progressed(const workspace::Place& place, const std::string& carry, const WorkDone& before) {
  auto workspace = workspace::open_workspace(place);
  if (!workspace) return true;
  auto paths = changed_paths(*workspace->repository, before);
  paths.erase(carry);
  // Two idle loops in one tree must not keep each other going.
  workspace->role.reset();
  for (const auto& other : workspace::find_notes(*workspace).carries) paths.erase(other);
  return !paths.empty();
}

}  // namespace carry::restart
