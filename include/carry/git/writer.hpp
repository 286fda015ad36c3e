#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "carry/git/repository.hpp"

// The only code that writes to a repository. It runs the git program, so that hooks and signing apply.
// The Repository that it is given does not see what it wrote.
namespace carry::git {

struct CheckedFile {
  std::string path;
  std::string bytes;
};

struct CommitRequest {
  std::string message;
  std::vector<std::string> files;        ///< Committed even where an ignore rule covers them.
  std::vector<std::string> other_paths;  ///< Files and folders, present or deleted, as `git add` takes them.
  std::vector<std::string> left_out;     ///< Files below `other_paths` to leave alone, as ignored ones are.
  std::optional<CheckedFile> checked;    ///< One of `files`, which may be committed only with these bytes.
  std::map<std::string, std::string> environment;  ///< For the hooks.
  std::chrono::milliseconds patience{};            ///< How long another process may hold git's locks.
};

struct Committed {
  Oid id;
  std::vector<std::string> extra_files;  ///< What it holds that was not asked for: a hook's doing.
  std::string output;                    ///< What the hooks printed.
};

/// Commits just these paths as they are on disk, even if nothing in them changed. The rest of the index
/// is left as it was, and after a failure all of it is. The error ends with git's own lines.
/// Nothing if no commit was made because the checked file had changed, by a hook's doing or anyone's.
Result<std::optional<Committed>> commit_only(Repository& repository, const CommitRequest& request);

/// Adds a save to a note's private ref, in the format of private_note.hpp, signed if commits are.
/// `message` ends with its trailers, to which Carry-Head is added unless `head` is no object.
Result<Oid> commit_privately(Repository& repository, const std::string& path, const std::string& bytes,
                             const std::string& message, const Oid& head);

}  // namespace carry::git
