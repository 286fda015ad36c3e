#include "carry/os/file_time.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace carry::os {

Result<> set_modified(const std::string& path, int64_t time) {
  std::array<timespec, 2> accessed_and_modified{};
  accessed_and_modified[0].tv_nsec = UTIME_OMIT;
  accessed_and_modified[1].tv_sec = time;
  if (::utimensat(AT_FDCWD, path.c_str(), accessed_and_modified.data(), 0) == 0) return {};
  return fail("cannot set the time of {}: {}", path, std::strerror(errno));
}

std::optional<int64_t> change_time(const std::string& path) {
  constexpr int64_t nanoseconds_per_second = 1'000'000'000;
  struct stat file {};
  if (::lstat(path.c_str(), &file) != 0) return std::nullopt;
#ifdef __APPLE__
  const timespec time = file.st_ctimespec;
#else
  const timespec time = file.st_ctim;
#endif
  return time.tv_sec * nanoseconds_per_second + time.tv_nsec;
}

}  // namespace carry::os
