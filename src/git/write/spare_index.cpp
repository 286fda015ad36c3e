#include "git/write/spare_index.hpp"

#include <unistd.h>

#include <cstdio>
#include <limits>
#include <random>

#include "carry/base/path.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/file.hpp"

namespace carry::git {
namespace {

void remove_old_spares(const std::string& folder) {
  constexpr int64_t an_hour = 3600;
  for (const auto& entry : os::list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    if (os::inspect(path).modified < os::now() - an_hour) ::unlink(path.c_str());
  }
}

}  // namespace

SpareIndex::SpareIndex(const Repository& repository)
    : real_(join_path(repository.git_dir(), "index")),
      path_(fmt::format("{}/carry/spare-indexes/{:08x}", repository.git_dir(), std::random_device{}())) {
  remove_old_spares(std::string(folder_of(path_)));
}

SpareIndex::~SpareIndex() {
  const std::string draft = path_ + ".link";
  if (::symlink(real_.c_str(), draft.c_str()) != 0 || std::rename(draft.c_str(), path_.c_str()) != 0) {
    ::unlink(path_.c_str());
  }
}

Result<> SpareIndex::refresh() const {
  if (auto made = os::make_folders(std::string(folder_of(path_))); !made) return made;
  ::unlink(path_.c_str());
  // git replaces an index and never edits one, so a hard link is a copy.
  const auto real = os::real_path(real_);
  if (!real || ::link(real->c_str(), path_.c_str()) == 0) return {};
  return os::read_file(*real, std::numeric_limits<uint32_t>::max()).and_then([&](const std::string& bytes) {
    return os::write_file(path_, bytes);
  });
}

}  // namespace carry::git
