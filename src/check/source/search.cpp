#include "check/source/search.hpp"

#include <unordered_map>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "carry/project/outline.hpp"
#include "carry/project/word_filter.hpp"
#include "carry/text/file_types.hpp"
#include "check/source/tree.hpp"

namespace carry::check::source {
namespace {

struct Bound {
  size_t files = 0;
  size_t bytes = 0;
};
constexpr Bound glance_bound{400, size_t{2} << 20U};
constexpr Bound thorough_bound{20'000, size_t{64} << 20U};
constexpr Bound changes_bound{2000, size_t{16} << 20U};

bool is_searchable(std::string_view path) {
  const std::string_view name = file_name(path);
  // Hidden folders hold the tools of editors and agents, which are not the project's code.
  if (path.starts_with('.') && contains(path, "/") && !path.starts_with(".github/") &&
      !contains(path, "/hooks/"))
    return false;
  if (contains(name, ".min.") || contains(name, "-lock.")) return false;
  return is_source(path) || name.starts_with(".env") || name.starts_with("Dockerfile") ||
         is_one_of(name, "Makefile justfile Justfile Procfile Gemfile Rakefile CMakeLists.txt") ||
         is_one_of(
             extension(name),
             "json jsonc json5 yml yaml toml ini cfg conf env properties gradle xml plist html htm css scss "
             "mk bat cmd tfvars erb ejs jinja j2 razor cshtml xaml") ||
         (extension(name).empty() && is_one_of(file_name(folder_of(path)), "bin scripts"));
}

/// Large files that are not source are data, whose words say nothing about the code.
bool is_worth_searching(std::string_view path, const std::string* text) {
  constexpr size_t most_data_bytes = size_t{100} << 10U;
  return text != nullptr && (text->size() <= most_data_bytes || is_source(path) || extension(path) == "html");
}

struct Indexed {
  File file;
  project::WordFilter words;
};

struct NowIndex {
  std::vector<Indexed> files;
  size_t next_in_tree = 0;

  /// Whether there is a file at `index`, after reading on as far as that.
  bool reach(size_t index, Context& context) {
    while (index >= files.size()) {
      const std::string* path = Tree::of(context).file(next_in_tree);
      if (path == nullptr) return false;
      ++next_in_tree;
      if (!is_searchable(*path)) continue;
      const std::string* text = context.now.read(*path);
      if (is_worth_searching(*path, text)) files.push_back({{*path, *text}, project::WordFilter(*text)});
    }
    return true;
  }
};

struct ThenIndex {
  struct Version {
    const std::string* path = nullptr;
    const std::string* text = nullptr;
    const project::WordFilter* words = nullptr;
  };
  struct Versions {
    std::vector<Version> files;
    bool complete = true;
  };
  std::unordered_map<git::Oid, project::WordFilter> by_blob;
  std::unordered_map<git::Oid, Versions> by_commit;

  const Versions& at(const git::Oid& commit, Context& context) {
    const auto [entry, is_new] = by_commit.try_emplace(commit);
    Versions& versions = entry->second;
    if (!is_new) return versions;
    size_t bytes = 0;
    for (const git::Change& change : context.repository.changes(context.repository.at(commit), context.now)) {
      if (!change.before || !is_searchable(change.path) || is_vendored(change.path)) continue;
      if (versions.files.size() == changes_bound.files || bytes > changes_bound.bytes ||
          context.repository.deadline().passed()) {
        versions.complete = false;
        break;
      }
      const std::string* text = context.repository.blob(change.before);
      if (text == nullptr) versions.complete = false;
      if (!is_worth_searching(change.path, text)) continue;
      bytes += text->size();
      versions.files.push_back(
          {&change.path, text, &by_blob.try_emplace(change.before, *text).first->second});
    }
    return versions;
  }
};

}  // namespace

Outcome search_now(Context& context, std::string_view word, Effort effort,
                   const std::function<bool(const File&)>& visit) {
  const Bound bound = effort == Effort::glance ? glance_bound : thorough_bound;
  const project::WordFilter::Key key = project::WordFilter::key_of(word);
  NowIndex& index = context.run_memo.get<NowIndex>();
  size_t bytes = 0;
  for (size_t at = 0; index.reach(at, context); ++at) {
    if (at == bound.files || bytes > bound.bytes) return Outcome::bounded;
    if (at + 1 == index.files.size() && context.repository.deadline().passed()) return Outcome::bounded;
    bytes += index.files[at].file.text.size();
    if (!index.files[at].words.may_hold(key)) continue;
    const File file = index.files[at].file;  // A copy, since `visit` may search too.
    if (contains_word(file.text, word) && !context.is_note(file.path) && visit(file)) return Outcome::stopped;
  }
  return Outcome::exhausted;
}

Changes changed_files(Context& context, const Then& then, std::string_view word) {
  if (!then.commit) return {.complete = !context.now.commit()};
  const ThenIndex::Versions& versions = context.run_memo.get<ThenIndex>().at(then.commit, context);
  const project::WordFilter::Key key = project::WordFilter::key_of(word);
  Changes changes{.complete = versions.complete};
  for (const ThenIndex::Version& version : versions.files) {
    const bool holds_it =
        word.empty() || (version.words->may_hold(key) && contains_word(*version.text, word));
    if (holds_it && !context.is_note(*version.path)) {
      changes.files.push_back({*version.path, *version.text, text_of(&context.now, *version.path)});
    }
  }
  return changes;
}

std::string_view text_of(git::Snapshot* files, std::string_view path) {
  const std::string* text = files == nullptr ? nullptr : files->read(path);
  return text == nullptr ? std::string_view{} : *text;
}

const git::Commit* commit_that_ended(Context& context, const Then& then, const std::string& path,
                                     const std::function<bool(std::string_view text)>& state) {
  git::Repository& repository = context.repository;
  const auto held_at = [&](const git::Oid& commit) { return state(text_of(&repository.at(commit), path)); };
  if (!then.commit || held_at(context.now.commit())) return nullptr;
  const auto commits = git::commits_touching(repository, then.commit, context.now.commit(), path);
  for (const git::Commit* commit : commits) {
    if (!commit->parents.empty() && held_at(commit->parents.front()) && !held_at(commit->id)) return commit;
  }
  return commits.empty() ? repository.commit(context.now.commit()) : commits.back();
}

Finding no_longer_used(Context& context, const Then& then, const std::string& path, std::string_view word,
                       std::string_view label) {
  Finding found = finding(Verdict::suspect, "unused",
                          fmt::format("{} no longer appears in the code; it was in {}", label, path));
  const auto uses = [&](std::string_view text) { return project::uses_name(path, text, word); };
  cite(found, commit_that_ended(context, then, path, uses), path);
  return found;
}

Finding past_the_bound(std::string_view word) {
  return finding(Verdict::unknown, "bounded", fmt::format("the search for `{}` reached its bound", word));
}

}  // namespace carry::check::source
