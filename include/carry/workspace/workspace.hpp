#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/deadline.hpp"
#include "carry/base/result.hpp"
#include "carry/git/repository.hpp"
#include "carry/workspace/config.hpp"
#include "carry/workspace/version_cache.hpp"

namespace carry::workspace {

/// Where a command was asked to work.
struct Place {
  std::string folder = ".";
  std::optional<std::string> role;  ///< From --role or CARRY_ROLE.
  std::optional<std::string> at;    ///< A revision to stand in for the working tree.
};

/// A repository with its configuration, at one moment.
struct Workspace {
  std::unique_ptr<git::Repository> repository;
  git::Snapshot* now = nullptr;  ///< Never null.
  Config config;
  std::optional<std::string> role;
  std::string folder;                      ///< Place::folder, relative to the root.
  std::optional<std::string> loop_note;    ///< From CARRY_NOTE: the carry of the loop that this runs in.
  std::unique_ptr<VersionCache> versions;  ///< Never null.
};

Result<Workspace> open_workspace(const Place& place, Deadline deadline = {});

/// A path from the command line, made relative to the root. Fails if it lies outside.
Result<std::string> repository_path(const Workspace& workspace, std::string_view argument);

/// The absolute paths of the memory files that a client keeps outside the repository, if the argument names
/// one or a folder of them; none for any other argument.
std::vector<std::string> memory_files(const Workspace& workspace, std::string_view argument);

/// A note's bytes, or an error that says why it cannot be read.
Result<std::string> read_note(const Workspace& workspace, const std::string& path);
Result<std::string> read_note(const Workspace& workspace, git::Snapshot& files, const std::string& path);

}  // namespace carry::workspace
