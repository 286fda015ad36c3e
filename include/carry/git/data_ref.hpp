#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

// Refs whose commits hold a program's data, and no version of the project.
namespace carry::git {

/// The refs below a folder such as "refs/data/", by name, as they are at this moment. Where there are
/// none, finding that out starts no process and lists no other ref.
std::vector<Ref> data_refs(Repository& repository, const std::string& folder);

/// A file of such a commit; null if it is absent or cannot be read.
const std::string* data_file(Repository& repository, const Oid& commit, std::string_view path);

/// By path. The paths are the program's own, and hold no quote or line end.
using DataFiles = std::map<std::string, std::string>;

/// Commits the files on top of the ref's target, or as its first commit if that is no object. It needs
/// neither an index nor the user's name. The ref moves whole or not at all, and not if it has moved since.
Result<> append_data(Repository& repository, const Ref& ref, const DataFiles& files,
                     std::string_view message);

}  // namespace carry::git
