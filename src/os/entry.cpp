#include "carry/os/entry.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace carry::os {

Result<> remove_entry(const std::string& path) {
  if (std::remove(path.c_str()) == 0) return {};
  return fail("cannot remove {}: {}", path, std::strerror(errno));
}

Result<> move_entry(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return {};
  return fail("cannot move {} to {}: {}", from, to, std::strerror(errno));
}

Result<> make_link(const std::string& path, const std::string& target) {
  if (::symlink(target.c_str(), path.c_str()) == 0) return {};
  return fail("cannot create {}: {}", path, std::strerror(errno));
}

std::optional<std::string> link_text(const std::string& path) {
  std::error_code failure;
  std::string target = std::filesystem::read_symlink(path, failure);
  return failure ? std::nullopt : std::optional(std::move(target));
}

Result<> make_executable(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) == 0 &&
      ::chmod(path.c_str(), (status.st_mode & 07777U) | ((status.st_mode & 0444U) >> 2U)) == 0) {
    return {};
  }
  return fail("cannot make {} executable: {}", path, std::strerror(errno));
}

}  // namespace carry::os
