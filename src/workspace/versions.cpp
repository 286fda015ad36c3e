#include "carry/workspace/versions.hpp"

#include "carry/git/private_note.hpp"

namespace carry::workspace {
namespace {

std::optional<git::Oid> newest_private_save(git::Repository& repository, const git::Oid& tip,
                                            const std::string& path) {
  return repository.at(tip).exists(path) ? std::nullopt : git::private_tip(repository, path);
}

}  // namespace

SavedVersions::SavedVersions(git::Repository& repository, const git::Oid& tip, const std::string& path,
                             const git::Oid& private_save)
    : repository_(&repository),
      private_tip_(private_save ? private_save : newest_private_save(repository, tip, path)),
      history_(repository, private_tip_.value_or(tip), path) {}

std::optional<SavedVersion> SavedVersions::at(size_t index) {
  auto revision = history_.version(index);
  if (!revision) return std::nullopt;
  git::Oid beside = revision->commit;
  if (private_tip_) {
    const git::Commit* const save = repository_->commit(revision->commit);
    beside = save != nullptr ? git::saved_at_head(*save).value_or(git::Oid{}) : git::Oid{};
  }
  return SavedVersion{std::move(*revision), beside, private_tip_.has_value()};
}

}  // namespace carry::workspace
