#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::os {

enum class FileType { none, file, folder, link, other };

struct FileInfo {
  FileType type = FileType::none;
  size_t size = 0;
  int64_t modified = 0;  ///< Seconds since the epoch.
  bool executable = false;
};

/// Describes a link itself.
FileInfo inspect(const std::string& path);
/// Describes what a link leads to.
FileInfo inspect_target(const std::string& path);
/// With every link resolved; nothing if the path does not exist or loops.
std::optional<std::string> real_path(const std::string& path);

struct FolderEntry {
  std::string name;
  FileType type = FileType::none;
};
/// Sorted by name; empty if the folder cannot be read.
std::vector<FolderEntry> list_folder(const std::string& path);

/// A regular file's bytes. Refuses anything else (so a pipe never blocks) and files above `limit`.
Result<std::string> read_file(const std::string& path, size_t limit);
Result<std::string> read_standard_input(size_t limit);

/// Replaces or creates a file in one step, making its folders. Keeps the mode and the owner, and writes
/// through a link. Even if the process is killed, no other user and no `git add` finds a temporary copy.
Result<> write_file(const std::string& path, std::string_view bytes);
/// The same for a copy of a user's text, which only its owner may read whatever the original's mode was.
Result<> write_copy(const std::string& path, std::string_view bytes);
Result<> make_folders(const std::string& path);

}  // namespace carry::os
