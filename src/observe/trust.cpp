#include "carry/observe/trust.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/observe/json.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"

namespace carry::observe {
namespace {

constexpr size_t largest_trust_file = size_t{8} << 20U;

Result<std::string> trust_file(const git::Repository& repository) {
  std::string folder = os::environment("XDG_STATE_HOME").value_or("");
  if (!folder.starts_with('/')) folder = join_path(os::environment("HOME").value_or(""), ".local/state");
  if (!folder.starts_with('/')) return fail("there is no place to keep trust: set HOME or XDG_STATE_HOME");
  const std::string file =
      fmt::format("{}/carry/trust/{:016x}.json", folder, stable_hash(repository.common_dir()));
  if (is_within(os::real_path(file).value_or(file), repository.root())) {
    return fail(
        "trust cannot be kept in {}, where a commit could grant it: set XDG_STATE_HOME to a folder "
        "outside the repository",
        folder);
  }
  return file;
}

/// By the root of each worktree, its accepted probes by name. A damaged file has accepted nothing.
Json accepted_by_worktree(const std::string& file, const git::Repository& repository) {
  const Json stored = parse_json(os::read_file(file, largest_trust_file).value_or("")).value_or(Json());
  const Json& worktrees = field(stored, "worktrees");
  const bool is_ours = text_field(stored, "repository") == repository.common_dir() && worktrees.is_object();
  return is_ours ? worktrees : Json::object();
}

Json terms_json(const ProbeTerms& terms) {
  const workspace::Probe& probe = terms.probe;
  return {{"settings",
           {{"run", probe.run},
            {"junit", probe.junit},
            {"about", probe.about},
            {"max_age_ms", probe.max_age.count()},
            {"timeout_ms", probe.timeout.count()}}},
          {"scripts", terms.scripts}};
}

std::string what_changed(const Json& accepted, const Json& present) {
  if (accepted.is_null()) return "it is not trusted";
  for (const auto& script : field(present, "scripts").items()) {
    if (field(accepted, "settings") == field(present, "settings") &&
        field(field(accepted, "scripts"), script.key()) != script.value()) {
      return fmt::format("{} has changed since it was trusted", script.key());
    }
  }
  return "it has changed since it was trusted";
}

}  // namespace

Result<> check_trust(const workspace::Workspace& workspace, const ProbeTerms& terms) {
  const git::Repository& repository = *workspace.repository;
  const auto file = trust_file(repository);
  if (!file) return fail(file.error());
  const Json worktrees = accepted_by_worktree(*file, repository);
  const Json present = terms_json(terms);
  for (const Json& probes : worktrees) {
    if (field(probes, terms.probe.name) == present) return {};
  }
  return fail("{}", what_changed(field(field(worktrees, repository.root()), terms.probe.name), present));
}

Result<> grant_trust(const workspace::Workspace& workspace, const std::vector<ProbeTerms>& accepted) {
  const git::Repository& repository = *workspace.repository;
  const auto file = trust_file(repository);
  if (!file) return fail(file.error());
  const Json before = accepted_by_worktree(*file, repository);
  Json worktrees = Json::object();
  for (const auto& worktree : before.items()) {
    if (os::real_path(worktree.key())) worktrees[worktree.key()] = worktree.value();
  }
  Json& probes = worktrees[repository.root()] = Json::object();
  for (const ProbeTerms& terms : accepted) probes[terms.probe.name] = terms_json(terms);
  return os::write_file(
      *file, record_file({{"repository", repository.common_dir()}, {"worktrees", std::move(worktrees)}}));
}

Result<bool> revoke_trust(const git::Repository& repository) {
  const auto file = trust_file(repository);
  if (!file) return fail(file.error());
  if (os::inspect(*file).type == os::FileType::none) return false;
  return os::remove_entry(*file).map([] { return true; });
}

}  // namespace carry::observe
