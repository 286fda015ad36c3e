#include "carry/project/file_list.hpp"

#include "carry/base/path.hpp"

namespace carry::project {

// HEAD's tree and the status give the working tree's files without asking the ignore rules about each.
const std::string* FileList::at(size_t index) {
  if (listed_ == 0 && now_->is_working_tree()) {
    for (const git::Dirty& dirty : repository_->status()) {
      if (dirty.type == git::Change::Type::added && !is_vendored(dirty.path)) files_.push_back(dirty.path);
    }
  }
  while ((listed_ == 0 || index >= files_.size()) && listed_ < folders_.size()) {
    const std::string folder = folders_[listed_++];
    for (const git::Entry& entry : repository_->at(now_->commit()).list(folder)) {
      std::string path = join_path(folder, entry.name);
      if (entry.type == git::EntryType::file) {
        files_.push_back(std::move(path));
      } else if (entry.type == git::EntryType::folder && !is_vendored(path + "/x")) {
        folders_.push_back(std::move(path));
      }
    }
  }
  return index < files_.size() ? &files_[index] : nullptr;
}

}  // namespace carry::project
