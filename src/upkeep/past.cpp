#include "upkeep/past.hpp"

#include "carry/base/text.hpp"

namespace carry::upkeep {

Past::Past(const workspace::Workspace& workspace, const std::string& path)
    : repository_(workspace.repository.get()), versions_(*repository_, workspace.now->commit(), path) {
  const std::string* const now = workspace.now->read(path);
  const auto newest = saved();
  const std::string* const bytes = newest ? repository_->blob(newest->revision.blob) : nullptr;
  if (now != nullptr && (bytes == nullptr || split_lines(*bytes) != split_lines(*now))) unsaved_ = now;
}

std::optional<PastVersion> Past::at(size_t index) {
  if (unsaved_ != nullptr && index == 0) return PastVersion{unsaved_};
  const auto version = versions_.at(unsaved_ != nullptr ? index - 1 : index);
  if (!version) return std::nullopt;
  const PastVersion found{repository_->blob(version->revision.blob),
                          repository_->commit(version->revision.commit)};
  return found.bytes != nullptr && found.commit != nullptr ? std::optional(found) : std::nullopt;
}

size_t Past::count(size_t limit) {
  size_t saves = 0;
  while (saves < limit && versions_.at(saves)) ++saves;
  return std::min(limit, saves + (unsaved_ != nullptr ? 1 : 0));
}

}  // namespace carry::upkeep
