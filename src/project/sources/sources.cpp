#include "carry/project/sources.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "carry/project/file_cache.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {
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

}  // namespace

Sources::Sources(git::Repository& repository, git::Snapshot& now, FileCache& files, PathTest is_note)
    : locator(repository, now.commit()),
      manifests(repository, now, list_),
      cache(files),
      outlines(files.outlines),
      repository_(&repository),
      now_(&now),
      is_note_(std::move(is_note)),
      list_(repository, now) {}

bool Sources::reach(size_t index) {
  while (index >= indexed_.size()) {
    const std::string* path = list_.at(next_in_list_);
    if (path == nullptr) return false;
    ++next_in_list_;
    if (!is_searchable(*path)) continue;
    const std::string* text = now_->read(*path);
    if (is_worth_searching(*path, text)) indexed_.push_back({{*path, *text}, &cache.words_of(*text)});
  }
  return true;
}

const Sources::EarlierFiles& Sources::earlier_files(const git::Oid& commit) {
  const auto [entry, is_new] = earlier_by_commit_.try_emplace(commit);
  EarlierFiles& versions = entry->second;
  if (!is_new) return versions;
  size_t bytes = 0;
  for (const git::Change& change : repository_->changes(repository_->at(commit), *now_)) {
    if (!change.before || !is_searchable(change.path) || is_vendored(change.path)) continue;
    if (versions.files.size() == changes_bound.files || bytes > changes_bound.bytes ||
        repository_->deadline().passed()) {
      versions.complete = false;
      break;
    }
    const std::string* text = repository_->blob(change.before);
    if (text == nullptr) versions.complete = false;
    if (!is_worth_searching(change.path, text)) continue;
    bytes += text->size();
    versions.files.push_back({&change.path, text, &cache.words_of(*text)});
  }
  return versions;
}

SearchEnd Sources::search(std::string_view word, Effort effort,
                          const std::function<bool(const SourceFile&)>& visit) {
  const Bound bound = effort == Effort::glance ? glance_bound : thorough_bound;
  const WordFilter::Key key = WordFilter::key_of(word);
  size_t bytes = 0;
  for (size_t at = 0; reach(at); ++at) {
    if (at == bound.files || bytes > bound.bytes) return SearchEnd::bounded;
    if (at + 1 == indexed_.size() && repository_->deadline().passed()) return SearchEnd::bounded;
    bytes += indexed_[at].file.text.size();
    if (!indexed_[at].words->may_hold(key)) continue;
    const SourceFile file = indexed_[at].file;  // A copy, since `visit` may search too.
    if (contains_word(file.text, word) && !is_note_(file.path) && visit(file)) return SearchEnd::stopped;
  }
  return SearchEnd::exhausted;
}

ChangedFiles Sources::changed_since(const git::Oid& commit, std::string_view word) {
  if (!commit) return {.complete = !now_->commit()};
  const EarlierFiles& versions = earlier_files(commit);
  const WordFilter::Key key = WordFilter::key_of(word);
  ChangedFiles changes{.complete = versions.complete};
  for (const EarlierFile& version : versions.files) {
    const bool holds_it =
        word.empty() || (version.words->may_hold(key) && contains_word(*version.text, word));
    if (holds_it && !is_note_(*version.path)) {
      changes.files.push_back({*version.path, *version.text, text_of(now_, *version.path)});
    }
  }
  return changes;
}

std::string_view text_of(git::Snapshot* files, std::string_view path) {
  const std::string* text = files == nullptr ? nullptr : files->read(path);
  return text == nullptr ? std::string_view{} : *text;
}

const git::Commit* Sources::commit_that_ended(const git::Oid& since, const std::string& path,
                                              const std::function<bool(std::string_view text)>& state) {
  git::Repository& repository = *repository_;
  const auto held_at = [&](const git::Oid& commit) { return state(text_of(&repository.at(commit), path)); };
  if (!since || held_at(now_->commit())) return nullptr;
  const auto commits = git::commits_touching(repository, since, now_->commit(), path);
  for (const git::Commit* commit : commits) {
    if (!commit->parents.empty() && held_at(commit->parents.front()) && !held_at(commit->id)) return commit;
  }
  return commits.empty() ? repository.commit(now_->commit()) : commits.back();
}

}  // namespace carry::project
