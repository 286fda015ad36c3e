#include "carry/git/refs.hpp"

#include <algorithm>

#include <charconv>
#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "carry/os/file.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

constexpr size_t most_moves = 5000;

// A line of the file is "OLD NEW WHO WHEN<tab>WHY".
std::vector<Move> moves_in_file(std::string_view text) {
  std::vector<Move> moves;
  const auto lines = split_lines(text);
  for (auto line = lines.rbegin(); line != lines.rend() && moves.size() < most_moves; ++line) {
    const size_t size = line->find(' ');
    const size_t tab = line->find('\t');
    const auto to = size == std::string_view::npos ? std::nullopt : Oid::parse(line->substr(size + 1, size));
    if (!to) continue;
    moves.push_back({*to, std::string(tab == std::string_view::npos ? "" : line->substr(tab + 1))});
    const std::string_view when = trim(line->substr(line->substr(0, tab).rfind('>') + 1));
    std::from_chars(when.data(), when.data() + when.size(), moves.back().time);
  }
  return moves;
}

std::vector<Move> read_reflog(Repository& repository, const std::string& ref) {
  const std::string file =
      fmt::format("{}/logs/{}", ref == "HEAD" ? repository.git_dir() : repository.common_dir(), ref);
  if (const auto text = os::read_file(file, largest_blob)) return moves_in_file(*text);
  if (os::inspect(file).size == 0 &&
      os::inspect(repository.common_dir() + "/reftable").type == os::FileType::none)
    return {};
  const std::string listing = ask(repository, {"log", "--walk-reflogs", "--no-show-signature",
                                               fmt::format("-{}", most_moves), "--format=%H %gs", ref, "--"})
                                  .value_or("");
  std::vector<Move> moves;
  for (const auto line : split_lines(listing)) {
    const size_t space = line.find(' ');
    if (const auto to = Oid::parse(line.substr(0, space)))
      moves.push_back({*to, std::string(line.substr(space + 1))});
  }
  return moves;
}

}  // namespace

std::string_view short_name(std::string_view ref) {
  for (const std::string_view space : {"refs/heads/", "refs/remotes/", "refs/tags/", "refs/"}) {
    if (ref.starts_with(space)) return ref.substr(space.size());
  }
  return ref;
}

const std::vector<Ref>& branches(Repository& repository) {
  auto& state = repository.state();
  if (state.branches) return *state.branches;
  auto all = state.supplier->refs("refs/heads/");
  for (Ref& ref : state.supplier->refs("refs/remotes/")) {
    if (!ref.name.ends_with("/HEAD")) all.push_back(std::move(ref));
  }
  std::ranges::sort(all, {}, &Ref::name);
  return state.branches.emplace(std::move(all));
}

std::vector<Ref> branches_named(Repository& repository, std::string_view name) {
  std::vector<Ref> named;
  for (const Ref& ref : branches(repository)) {
    const std::string_view own = short_name(ref.name);
    if (own == name || (is_remote(ref) && own.substr(own.find('/') + 1) == name)) named.push_back(ref);
  }
  return named;
}

std::optional<std::string> default_branch(Repository& repository) {
  auto& known = repository.state().default_branch;
  if (!known) {
    constexpr std::string_view origin = "refs/remotes/origin/";
    const std::string named =
        repository.state().supplier->symbolic_target("refs/remotes/origin/HEAD").value_or("");
    known = named.starts_with(origin) ? named.substr(origin.size()) : "";
    for (const char* usual : {"main", "master", "trunk", "develop"}) {
      if (known->empty() && !branches_named(repository, usual).empty()) known = usual;
    }
  }
  return known->empty() ? std::nullopt : known;
}

std::vector<Ref> tags(Repository& repository) {
  std::vector<Ref> all;
  std::ranges::copy_if(repository.refs(), std::back_inserter(all),
                       [](const Ref& ref) { return ref.name.starts_with("refs/tags/"); });
  return all;
}

bool has_linked_worktrees(Repository& repository) {
  return os::inspect(repository.common_dir() + "/worktrees").type != os::FileType::none;
}

bool is_checked_out(Repository& repository, std::string_view branch) {
  if (repository.branch() == branch) return true;
  if (!has_linked_worktrees(repository)) return false;
  return contains(ask(repository, {"worktree", "list", "--porcelain"}).value_or(""),
                  fmt::format("\nbranch refs/heads/{}\n", branch));
}

const std::vector<Move>& reflog(Repository& repository, const std::string& ref) {
  const auto [entry, is_new] = repository.state().reflogs.try_emplace(ref);
  if (is_new) entry->second = read_reflog(repository, ref);
  return entry->second;
}

std::optional<Oid> last_seen_tip(Repository& repository, std::string_view branch) {
  const std::string leaving = fmt::format("checkout: moving from {} to ", branch);
  const auto& moves = reflog(repository, "HEAD");
  for (size_t i = 0; i + 1 < moves.size(); ++i) {
    if (moves[i].why.starts_with(leaving)) return repository.resolve(moves[i + 1].to.hex());
  }
  return std::nullopt;
}

std::vector<std::string> stashed_paths(Repository& repository, const Oid& stash) {
  std::vector<std::string> paths;
  for (const Change& change : repository.changes(stash)) paths.push_back(change.path);
  const Commit* const commit = repository.commit(stash);
  if (commit != nullptr && commit->parents.size() > 2) {
    const auto& untracked = repository.at(commit->parents[2]).files("");
    paths.insert(paths.end(), untracked.begin(), untracked.end());
  }
  return paths;
}

const std::string* attached_note(Repository& repository, std::string_view notes_ref, const Oid& commit) {
  const auto tip = repository.resolve(notes_ref);
  if (!tip) return nullptr;
  // A large notes tree fans out as ab/cd/ef0123...
  std::string path = commit.hex();
  for (size_t cut = 2; cut < 12; cut += 3) {
    if (const std::string* const text = repository.at(*tip).read(path)) return text;
    path.insert(cut, "/");
  }
  return nullptr;
}

}  // namespace carry::git
