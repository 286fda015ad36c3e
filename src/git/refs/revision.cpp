// From a revision's name to its commit.
#include <algorithm>
#include <charconv>

#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

bool is_hash_prefix(std::string_view text) {
  return text.size() >= 4 && text.size() <= 64 &&
         text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

std::optional<Oid> ref_named(Supplier& supplier, const std::string& name) {
  if (name.find_first_of(" :?*[\\") != std::string::npos || contains(name, "..")) return std::nullopt;
  if (name.starts_with("refs/") || (name.ends_with("_HEAD") && !contains(name, "/"))) {
    if (const auto id = supplier.target(name)) return id;
  }
  for (const char* space : {"refs/", "refs/tags/", "refs/heads/", "refs/remotes/"}) {
    if (const auto id = supplier.target(space + name)) return id;
  }
  return supplier.target("refs/remotes/" + name + "/HEAD");
}

std::optional<Oid> commit_named(Repository::State& state, const std::string& name) {
  if (name == "HEAD" || name == "@") return state.head ? std::optional(state.head) : std::nullopt;
  auto id = Oid::parse(name);
  // A long run of digits is a hash far more often than a ref's name, and refs cost more to look up.
  if (!id && name.size() >= 7 && is_hash_prefix(name)) id = state.supplier->expand(name);
  if (!id) id = ref_named(*state.supplier, name);
  if (!id && name.size() < 7 && is_hash_prefix(name)) id = state.supplier->expand(name);
  return id ? state.store.as_commit(*id) : std::nullopt;
}

std::optional<Oid> parent_of(Store& store, const Oid& id, size_t number) {
  const Commit* const commit = store.commit(id);
  if (commit == nullptr || number > commit->parents.size()) return std::nullopt;
  return number == 0 ? id : commit->parents[number - 1];
}

// Follows a suffix such as "~2^2".
std::optional<Oid> follow_suffix(Store& store, std::optional<Oid> id, std::string_view suffix) {
  while (id && !suffix.empty()) {
    const char mark = suffix.front();
    if (mark != '^' && mark != '~') return std::nullopt;
    size_t number = 1;
    const auto parsed = std::from_chars(suffix.data() + 1, suffix.data() + suffix.size(), number);
    if (parsed.ec == std::errc::result_out_of_range) return std::nullopt;
    suffix.remove_prefix(static_cast<size_t>(parsed.ptr - suffix.data()));
    if (mark == '^') id = parent_of(store, *id, number);
    for (; mark == '~' && id && number > 0; --number) id = parent_of(store, *id, 1);
  }
  return id;
}

std::optional<Oid> resolve_revision(Repository& repository, std::string_view revision) {
  constexpr size_t longest_revision = 1024;
  const auto is_control = [](char c) { return is_ascii(c) && c < ' '; };
  if (revision.empty() || revision.size() > longest_revision || revision.starts_with('-') ||
      std::ranges::any_of(revision, is_control)) {
    return std::nullopt;
  }
  if (contains(revision, "@{") || contains(revision, "^{")) {
    const auto output =
        ask(repository, {"rev-parse", "--verify", "--quiet", fmt::format("{}^{{commit}}", revision)});
    return output ? Oid::parse(trim(*output)) : std::nullopt;
  }
  const size_t end = std::min(revision.find_first_of("~^"), revision.size());
  const auto start = commit_named(repository.state(), std::string(revision.substr(0, end)));
  return follow_suffix(repository.state().store, start, revision.substr(end));
}

}  // namespace

std::optional<Oid> Repository::resolve(std::string_view revision) {
  if (const auto found = state_->revisions.find(revision); found != state_->revisions.end())
    return found->second;
  return state_->revisions.emplace(revision, resolve_revision(*this, revision)).first->second;
}

}  // namespace carry::git
