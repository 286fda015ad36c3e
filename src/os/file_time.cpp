#include "carry/os/file_time.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <future>
#include <thread>

#include "carry/base/path.hpp"
#include "carry/os/descriptor.hpp"

namespace carry::os {
namespace {

std::optional<int64_t> change_time_in(int folder, const std::string& path) {
  constexpr int64_t nanoseconds_per_second = 1'000'000'000;
  struct stat file {};
  if (::fstatat(folder, path.c_str(), &file, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
#ifdef __APPLE__
  const timespec time = file.st_ctimespec;
#else
  const timespec time = file.st_ctim;
#endif
  return time.tv_sec * nanoseconds_per_second + time.tv_nsec;
}

}  // namespace

Result<> set_modified(const std::string& path, int64_t time) {
  std::array<timespec, 2> accessed_and_modified{};
  accessed_and_modified[0].tv_nsec = UTIME_OMIT;
  accessed_and_modified[1].tv_sec = time;
  if (::utimensat(AT_FDCWD, path.c_str(), accessed_and_modified.data(), 0) == 0) return {};
  return fail("cannot set the time of {}: {}", path, std::strerror(errno));
}

std::optional<int64_t> change_time(const std::string& path) {
  return change_time_in(AT_FDCWD, path);
}

std::vector<std::optional<int64_t>> change_times(const std::string& root,
                                                 std::span<const std::string_view> paths) {
  constexpr size_t fewest_for_a_thread = 2000;
  const size_t share =
      std::max(fewest_for_a_thread, paths.size() / std::max(1U, std::thread::hardware_concurrency()) + 1);
  std::vector<std::optional<int64_t>> times(paths.size());
  // Looking a name up in an open folder spares the system a walk of the whole path.
  const auto look_from = [&](size_t first) {
    Descriptor folder;
    for (size_t i = first; i < std::min(first + share, paths.size()); ++i) {
      if (i == first || folder_of(paths[i]) != folder_of(paths[i - 1]))
        folder = Descriptor(
            ::open(join_path(root, folder_of(paths[i])).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
      times[i] = change_time_in(folder.get(), std::string(file_name(paths[i])));
    }
  };
  std::vector<std::future<void>> others;
  for (size_t first = share; first < paths.size(); first += share)
    others.push_back(std::async(look_from, first));
  look_from(0);
  for (auto& other : others) other.get();
  return times;
}

}  // namespace carry::os
