#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "carry/base/path.hpp"
#include "carry/os/descriptor.hpp"
#include "carry/os/file.hpp"

namespace carry::os {
namespace {

constexpr mode_t permission_bits = 07777;
constexpr mode_t for_everyone = 0666;  // less the umask
constexpr mode_t for_owner = 0600;

bool write_durably(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return ::fsync(file.get()) == 0;
}

/// Where a file's next version is written: beside it, since a rename cannot cross file systems. The folder
/// is closed to other users, and the file is named .git, the one name that git never lists or adds.
class Workbench {
 public:
  explicit Workbench(std::string_view target) {
    std::string pattern = std::string(target.substr(0, target.rfind('/') + 1)) + ".carry-XXXXXX";
    if (::mkdtemp(pattern.data()) != nullptr) folder_ = std::move(pattern);
  }
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench() {
    if (folder_.empty()) return;
    ::unlink(file().c_str());
    ::rmdir(folder_.c_str());
  }

  bool exists() const { return !folder_.empty(); }
  std::string file() const { return folder_ + "/.git"; }

 private:
  std::string folder_;
};

bool overwrite(const std::string& target, std::string_view bytes) {
  const Descriptor file(::open(target.c_str(), O_WRONLY | O_CLOEXEC));
  return file && write_durably(file, bytes) && ::ftruncate(file.get(), static_cast<off_t>(bytes.size())) == 0;
}

Result<> replace_file(const std::string& path, std::string_view bytes, bool is_copy) {
  const auto failure = [&] { return fail("cannot write {}: {}", path, std::strerror(errno)); };
  const std::string target = real_path(path).value_or(path);
  if (auto made = make_folders(std::string(folder_of(target))); !made) return made;
  const Workbench bench(target);
  if (!bench.exists()) return failure();
  const Descriptor file(::open(bench.file().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               is_copy ? for_owner : for_everyone));
  if (!file || !write_durably(file, bytes)) return failure();
  if (struct stat old{}; !is_copy && ::stat(target.c_str(), &old) == 0) {
    // Only root may give a file away. For anyone else, another's file keeps its owner by being written over.
    if (::fchown(file.get(), old.st_uid, old.st_gid) != 0)
      return overwrite(target, bytes) ? Result<>{} : failure();
    if (::fchmod(file.get(), old.st_mode & permission_bits) != 0) return failure();
  }
  return ::rename(bench.file().c_str(), target.c_str()) == 0 ? Result<>{} : failure();
}

}  // namespace

Result<> write_file(const std::string& path, std::string_view bytes) {
  return replace_file(path, bytes, false);
}

Result<> write_copy(const std::string& path, std::string_view bytes) {
  return replace_file(path, bytes, true);
}

}  // namespace carry::os
