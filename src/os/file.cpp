#include "carry/os/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "carry/base/path.hpp"
#include "carry/os/descriptor.hpp"

namespace carry::os {
namespace {

FileInfo info_from(const struct stat& status) {
  FileType type = FileType::other;
  if (S_ISREG(status.st_mode)) type = FileType::file;
  if (S_ISDIR(status.st_mode)) type = FileType::folder;
  if (S_ISLNK(status.st_mode)) type = FileType::link;
  return {type, static_cast<size_t>(status.st_size), status.st_mtime, (status.st_mode & S_IXUSR) != 0};
}

// These answers come with the folder's listing, where `symlink_status` would ask the disk again.
FileType type_of_entry(const std::filesystem::directory_entry& entry) {
  std::error_code ignored;
  if (entry.is_symlink(ignored)) return FileType::link;
  if (entry.is_directory(ignored)) return FileType::folder;
  return entry.is_regular_file(ignored) ? FileType::file : FileType::other;
}

tl::unexpected<Error> too_large(std::string_view name, size_t limit) {
  return fail("{} is larger than the limit of {} MB", name, limit >> 20U);
}

Result<std::string> read_to_end(int descriptor, std::string_view name, size_t limit, size_t expected = 0) {
  std::string bytes;
  bytes.reserve(expected);
  std::array<char, 65536>
      buffer;  // NOLINT(*-member-init): clearing it would cost more than reading a small file
  while (bytes.size() <= limit) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) return fail("cannot read {}: {}", name, std::strerror(errno));
    if (count > 0) bytes.append(buffer.data(), static_cast<size_t>(count));
  }
  return too_large(name, limit);
}

}  // namespace

FileInfo inspect(const std::string& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) == 0 ? info_from(status) : FileInfo{};
}

FileInfo inspect_target(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? info_from(status) : FileInfo{};
}

std::optional<std::string> real_path(const std::string& path) {
  std::error_code failure;
  std::string resolved = std::filesystem::canonical(path, failure);
  return failure ? std::nullopt : std::optional(std::move(resolved));
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  std::vector<FolderEntry> entries;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(path, failure), end; entry != end; entry.increment(failure))
    entries.push_back({std::string(file_name(entry->path().native())), type_of_entry(*entry)});
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

Result<std::string> read_file(const std::string& path, size_t limit) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0)
    return fail("cannot read {}: {}", path, std::strerror(errno));
  if (!S_ISREG(status.st_mode)) return fail("cannot read {}: it is not a regular file", path);
  if (static_cast<size_t>(status.st_size) > limit) return too_large(path, limit);
  return read_to_end(file.get(), path, limit, static_cast<size_t>(status.st_size));
}

Result<std::string> read_standard_input(size_t limit) {
  return read_to_end(STDIN_FILENO, "standard input", limit);
}

Result<> make_folders(const std::string& path) {
  std::error_code failure;
  if (!path.empty()) std::filesystem::create_directories(path, failure);
  return failure ? fail("cannot create {}: {}", path, failure.message()) : Result<>{};
}

}  // namespace carry::os
