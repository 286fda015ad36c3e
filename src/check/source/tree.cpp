#include "check/source/tree.hpp"

#include "carry/base/path.hpp"

namespace carry::check::source {

Tree& Tree::of(Context& context) {
  return context.run_memo.get<Tree>(context);
}

// HEAD's tree and the status give the working tree's files without asking the ignore rules about each.
Tree::Tree(Context& context) : committed_(&context.repository.at(context.now.commit())) {
  if (!context.now.is_working_tree()) return;
  for (const git::Dirty& dirty : context.repository.status()) {
    if (dirty.type == git::Change::Type::added && !is_vendored(dirty.path)) files_.push_back(dirty.path);
  }
}

const std::string* Tree::file(size_t index) {
  while (index >= files_.size() && listed_ < folders_.size()) {
    const std::string folder = folders_[listed_++];
    for (const git::Entry& entry : committed_->list(folder)) {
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

Listing files_named(Context& context, bool (*wanted)(std::string_view name)) {
  constexpr size_t most_files = 4000;
  Tree& tree = Tree::of(context);
  Listing listing;
  for (size_t index = 0; const std::string* path = tree.file(index); ++index) {
    if (index == most_files) {
      listing.complete = false;
      break;
    }
    if (wanted(file_name(*path))) listing.paths.push_back(*path);
  }
  return listing;
}

}  // namespace carry::check::source
