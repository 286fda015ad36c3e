#include "carry/git/hooks.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "carry/os/file.hpp"
#include "carry/os/tail.hpp"

namespace carry::git {

Result<std::string> hooks_folder(Repository& repository) {
  const auto configured = ask(repository, {"rev-parse", "--git-path", "hooks"});
  if (!configured) return configured;
  const std::string path(trim(*configured));
  const std::string absolute =
      path.starts_with('/') ? path : join_path(repository.root(), normal_path(path).value_or(path));
  return os::real_path(absolute).value_or(absolute);
}

std::optional<Oid> amended_commit(Repository& repository) {
  const auto reflog = os::read_tail(join_path(repository.git_dir(), "logs/HEAD"), 8192);
  if (!reflog || reflog->bytes.empty()) return std::nullopt;
  const std::string_view entry = split_lines(reflog->bytes).back();
  const auto fields = split(entry, ' ');
  const bool is_amend = contains(entry, "\tcommit (amend)") && Oid::parse(fields[1]) == repository.head();
  return is_amend ? Oid::parse(fields[0]) : std::nullopt;
}

}  // namespace carry::git
