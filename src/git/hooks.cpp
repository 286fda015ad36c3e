#include "carry/git/hooks.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "carry/os/file.hpp"
#include "carry/os/tail.hpp"

namespace carry::git {
namespace {

constexpr std::string_view amend_move = "commit (amend)";
constexpr size_t longest_reflog_line = 8192;

}  // namespace

Result<std::string> hooks_folder(Repository& repository) {
  auto configured = ask(repository, {"rev-parse", "--git-path", "hooks"});
  if (!configured) return configured;
  const std::string path(trim(*configured));
  const std::string absolute =
      path.starts_with('/') ? path : join_path(repository.root(), normal_path(path).value_or(path));
  return os::real_path(absolute).value_or(absolute);
}

std::optional<Oid> amended_commit(Repository& repository) {
  if (os::inspect(join_path(repository.common_dir(), "reftable")).type != os::FileType::none) {
    const std::string listing = ask(repository, {"log", "--walk-reflogs", "--no-show-signature", "-2",
                                                 "--format=%H %gs", "HEAD", "--"})
                                    .value_or("");
    const auto moves = split_lines(listing);
    if (moves.size() < 2 || !moves[0].starts_with(fmt::format("{} {}", repository.head().hex(), amend_move)))
      return std::nullopt;
    return Oid::parse(split(moves[1], ' ').front());
  }
  // This runs after every commit, so only the file's last line is read: "OLD NEW WHO WHEN<tab>WHY".
  const auto reflog = os::read_tail(join_path(repository.git_dir(), "logs/HEAD"), longest_reflog_line);
  if (!reflog || reflog->bytes.empty()) return std::nullopt;
  const std::string_view entry = split_lines(reflog->bytes).back();
  const auto fields = split(entry, ' ');
  const bool is_amend = entry.substr(entry.find('\t') + 1).starts_with(amend_move) &&
                        Oid::parse(fields[1]) == repository.head();
  return is_amend ? Oid::parse(fields[0]) : std::nullopt;
}

}  // namespace carry::git
