#include "carry/os/entry.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace carry::os {
namespace {

Result<> set_mode(const std::string& path, const std::string& model, mode_t (*changed)(mode_t)) {
  struct stat status {};
  if (::stat(model.c_str(), &status) == 0 && ::chmod(path.c_str(), changed(status.st_mode & 07777U)) == 0)
    return {};
  return fail("cannot change the mode of {}: {}", path, std::strerror(errno));
}

}  // namespace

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
  return set_mode(path, path, [](mode_t mode) { return mode | ((mode & 0444U) >> 2U); });
}

Result<> restrict_to_owner(const std::string& path) {
  return set_mode(path, path, [](mode_t mode) { return mode & 0700U; });
}

Result<> copy_mode(const std::string& from, const std::string& to) {
  return set_mode(to, from, [](mode_t mode) { return mode; });
}

}  // namespace carry::os
