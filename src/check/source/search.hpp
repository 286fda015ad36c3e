#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/context.hpp"

// Finds words in source and configuration files. Each file is read and indexed once in a run.
namespace carry::check::source {

struct File {
  std::string path;
  std::string_view text;
};

/// A glance is for confirming what nothing casts doubt on; a flag rests on a thorough search.
enum class Effort { glance, thorough };
enum class Outcome { stopped, exhausted, bounded };

/// Visits the files that hold `word` now, until `visit` returns true.
Outcome search_now(Context& context, std::string_view word, Effort effort,
                   const std::function<bool(const File&)>& visit);

struct ChangedFile {
  std::string path;
  std::string_view before;
  std::string_view after;  ///< Empty if it is gone.
};

struct Changes {
  std::vector<ChangedFile> files;
  bool complete = true;
};

/// The files that held `word` then and have changed since; all that have changed if it is empty.
Changes changed_files(Context& context, const Then& then, std::string_view word);

/// A file's text; empty if the snapshot is null or lacks it.
std::string_view text_of(git::Snapshot* files, std::string_view path);

/// The latest commit since `then` that ended a state of a file; null if the working tree did.
const git::Commit* commit_that_ended(Context& context, const Then& then, const std::string& path,
                                     const std::function<bool(std::string_view text)>& state);

/// The `suspect` for a word that a file used then and none uses now. Messages call it `label`.
Finding no_longer_used(Context& context, const Then& then, const std::string& path, std::string_view word,
                       std::string_view label);

/// The `unknown` for a search that reached its bound.
Finding past_the_bound(std::string_view word);

}  // namespace carry::check::source
