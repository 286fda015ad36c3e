#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "carry/project/locator.hpp"
#include "carry/project/manifests.hpp"
#include "carry/project/outline.hpp"
#include "carry/project/word_filter.hpp"

namespace carry::project {

struct FileCache;

struct SourceFile {
  std::string path;
  std::string_view text;
};

struct ChangedFile {
  std::string path;
  std::string_view before;
  std::string_view after;  ///< Empty if it is gone.
};

struct ChangedFiles {
  std::vector<ChangedFile> files;
  bool complete = true;
};

/// A glance is for confirming what nothing casts doubt on; a flag rests on a thorough search.
enum class Effort { glance, thorough };
enum class SearchEnd { stopped, exhausted, bounded };

/// A file's text; empty if the snapshot is null or lacks it.
std::string_view text_of(git::Snapshot* files, std::string_view path);

/// A project's source and configuration files, for one run. Each is read and indexed once, when first needed.
class Sources {
 public:
  using PathTest = std::function<bool(std::string_view)>;

  /// Searches pass over the files that are notes.
  Sources(git::Repository& repository, git::Snapshot& now, FileCache& files, PathTest is_note);
  Sources(const Sources&) = delete;
  Sources& operator=(const Sources&) = delete;

  /// Visits the files that hold `word` now, until `visit` returns true.
  SearchEnd search(std::string_view word, Effort effort, const std::function<bool(const SourceFile&)>& visit);
  /// The files that held `word` at a commit and have changed since; all that have changed if it is empty.
  ChangedFiles changed_since(const git::Oid& commit, std::string_view word);
  /// The latest commit after `since` that ended a state of a file; null if the working tree did.
  const git::Commit* commit_that_ended(const git::Oid& since, const std::string& path,
                                       const std::function<bool(std::string_view text)>& state);

  Locator locator;
  ManifestIndex manifests;
  FileCache& cache;
  Outlines& outlines;

 private:
  struct IndexedFile {
    SourceFile file;
    const WordFilter* words = nullptr;
  };
  struct EarlierFile {
    const std::string* path = nullptr;
    const std::string* text = nullptr;
    const WordFilter* words = nullptr;
  };
  struct EarlierFiles {
    std::vector<EarlierFile> files;
    bool complete = true;
  };

  /// Whether there is a file at `index`, after reading on as far as that.
  bool reach(size_t index);
  const EarlierFiles& earlier_files(const git::Oid& commit);

  git::Repository* repository_;
  git::Snapshot* now_;
  PathTest is_note_;
  FileList list_;
  size_t next_in_list_ = 0;
  std::vector<IndexedFile> indexed_;
  std::unordered_map<git::Oid, EarlierFiles> earlier_by_commit_;
};

}  // namespace carry::project
