#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/git/repository.hpp"
#include "carry/text/reference.hpp"

// What a commit's message records, in the wordings that git, the forges and their bots document.
namespace carry::git {

struct MergedRequest {
  enum class Wording {
    forge,   ///< Only a forge's merge is worded so: "Merge pull request #41 from ...".
    tool,    ///< Also typed by hand, or set on a branch before it lands: "Merge #41", "PR-URL: ...".
    suffix,  ///< "Title (#41)", which is a squash on some forges, and on others cites an issue.
  };
  Reference reference;
  Wording wording = Wording::forge;
};

struct MergeRecord {
  const Commit* commit = nullptr;
  std::vector<MergedRequest> requests;  ///< Several for a merge queue's batch; none for a plain merge.
  std::string branch;                   ///< May be empty. GitHub puts the owner before it.
  std::string into;                     ///< May be empty.
};

std::optional<MergeRecord> merge_record(const Commit& commit);
/// The merges among `Repository::commits_between`, newest first.
const std::vector<MergeRecord>& merges_between(Repository& repository, const Oid& base, const Oid& tip);

/// The numbers of this repository's issues that the commit closes with a keyword: "Fixes #87".
std::vector<std::string> closed_issues(Repository& repository, const Commit& commit);

}  // namespace carry::git
