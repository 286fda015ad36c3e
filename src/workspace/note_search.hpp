#pragma once

#include <string>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::workspace {

/// Every file with a note's name, outside archives. In the working tree that includes ignored files, but
/// of ignored folders only the usual places. It never asks for git's status, which costs far more.
std::vector<std::string> search_for_notes(git::Repository& repository, git::Snapshot& files,
                                          std::string_view role);

/// The files that a glob matches, ignored ones included. Only folders that could hold one are read.
std::vector<std::string> search_for_glob(git::Repository& repository, git::Snapshot& files,
                                         const std::string& glob);

}  // namespace carry::workspace
