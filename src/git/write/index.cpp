#include "carry/git/index.hpp"

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/git/program.hpp"
#include "carry/os/file.hpp"
#include "git/state.hpp"
#include "git/write/names.hpp"

namespace carry::git {
namespace {

bool is_in_own_git_dir(const Repository& repository, std::string_view name) {
  return os::inspect(join_path(repository.git_dir(), name)).type != os::FileType::none;
}

// With reftables, these two heads are refs like any other, and have no file.
bool has_special_head(Repository& repository, const std::string& name) {
  return is_in_own_git_dir(repository, "reftable")
             ? ask(repository, {"show-ref", "--exists", name}).has_value()
             : is_in_own_git_dir(repository, name);
}

// git leaves the message behind when a squash is given up, so some of its changes must still be staged.
bool is_squash_staged(Repository& repository) {
  constexpr size_t longest_message = size_t{64} << 20U;
  const auto message = os::read_file(join_path(repository.git_dir(), "SQUASH_MSG"), longest_message);
  if (!message) return false;
  const auto changed = [&](const std::string& what) {
    return ask(repository, {"diff", "--name-only", "--no-renames", "-z", what, "--"}).map(names_in);
  };
  const auto staged = changed("--cached");
  if (!staged || staged->empty()) return !staged;
  constexpr std::string_view label = "\ncommit ";
  const size_t at = message->find(label);
  const auto tip = at == std::string::npos
                       ? std::nullopt
                       : Oid::parse(message->substr(at + label.size(), 2 * size_t{repository.head().size}));
  if (!tip) return true;
  const auto squashed = changed("HEAD..." + tip->hex());
  return !squashed || std::ranges::find_first_of(*staged, *squashed) != staged->end();
}

}  // namespace

bool is_tracked(Repository& repository, const std::string& path) {
  return !ask(repository, {"ls-files", "--", literal(path.empty() ? "." : path)}).value_or("").empty();
}

os::Command tracked_files_command(Repository& repository) {
  return program(repository, {"ls-files", "-z", "-t", "--recurse-submodules"});
}

Result<std::string> hash_of_file(Repository& repository, const std::string& path) {
  return ask(repository, {"hash-object", "--no-filters", "--", path});
}

Result<std::vector<std::string>> covered_by_ignore_rules(Repository& repository,
                                                         const std::vector<std::string>& paths) {
  if (paths.empty()) return paths;
  os::Command command = reading_command(
      repository.state().location, {"check-ignore", "--no-index", "-z", "--stdin"}, repository.deadline());
  // It takes no `:(literal)`, and "./" keeps a name that starts with a colon from being read as such magic.
  constexpr std::string_view here = "./";
  for (const std::string& path : paths) command.input += fmt::format("{}{}{}", here, path, '\0');
  const auto done = os::run(command);
  if (!done) return fail(done.error());
  if (done->status > 1) return fail("git cannot say what it ignores: {}", trim(done->err));
  std::vector<std::string> covered = names_in(done->out);
  for (std::string& path : covered) path.erase(0, here.size());
  return covered;
}

std::optional<std::string> name_before_staged_rename(Repository& repository, const std::string& path) {
  const auto fields = names_in(
      ask(repository, {"diff", "--cached", "--name-status", "-M", "--diff-filter=R", "-z"}).value_or(""));
  for (size_t i = 0; i + 2 < fields.size(); i += 3) {
    if (fields[i + 2] == path) return fields[i + 1];
  }
  return std::nullopt;
}

std::optional<std::string_view> operation_under_way(Repository& repository) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> signs{
      {{"rebase-merge", "rebase"},
       {"rebase-apply", "rebase"},
       {"MERGE_HEAD", "merge"},
       {"BISECT_LOG", "bisect"}}};
  for (const auto& [file, operation] : signs) {
    if (is_in_own_git_dir(repository, file)) return operation;
  }
  if (has_special_head(repository, "CHERRY_PICK_HEAD")) return "cherry-pick";
  if (has_special_head(repository, "REVERT_HEAD")) return "revert";
  if (is_squash_staged(repository)) return "squash merge";
  return std::nullopt;
}

}  // namespace carry::git
