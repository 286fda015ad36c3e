#include "check/upstream.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/git/history.hpp"
#include "carry/os/file.hpp"

namespace carry::check {
namespace {

// A clone has no FETCH_HEAD until its first fetch, so the tracking refs' own times stand in.
std::optional<int64_t> last_fetch(git::Repository& repository, const std::string& upstream) {
  const int64_t fetched = std::max(os::inspect(join_path(repository.git_dir(), "FETCH_HEAD")).modified,
                                   os::inspect(join_path(repository.common_dir(), "FETCH_HEAD")).modified);
  const int64_t moved = os::inspect(join_path(repository.common_dir(), upstream)).modified;
  if (fetched != 0 || moved != 0) return std::max(fetched, moved);
  const int64_t cloned = os::inspect(join_path(repository.common_dir(), "packed-refs")).modified;
  return cloned != 0 ? std::optional(cloned) : std::nullopt;
}

}  // namespace

RepositoryState state_of(git::Repository& repository, git::Snapshot& now) {
  RepositoryState state{.head = now.commit(), .shallow = repository.is_shallow()};
  if (state.head != repository.head()) return state;
  state.branch = repository.branch();
  const auto upstream = state.branch && state.head ? repository.upstream(*state.branch) : std::nullopt;
  const auto tip = upstream ? repository.resolve(*upstream) : std::nullopt;
  if (!upstream || !tip) return state;
  const size_t prefix_end = upstream->find('/', std::string_view("refs/").size());
  state.upstream = upstream->substr(prefix_end + 1);
  state.behind = repository.commits_between(state.head, *tip).size();
  if (upstream->starts_with("refs/remotes/")) state.fetched_time = last_fetch(repository, *upstream);
  return state;
}

bool has_newer_note(git::Repository& repository, const RepositoryState& state, const std::string& path) {
  const auto tip =
      state.upstream && state.behind > size_t{0} ? repository.resolve(*state.upstream) : std::nullopt;
  return tip && !git::commits_touching(repository, state.head, *tip, path).empty();
}

}  // namespace carry::check
