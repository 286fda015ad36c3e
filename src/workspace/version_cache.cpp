#include "carry/workspace/version_cache.hpp"

#include "carry/base/text.hpp"
#include "carry/read/note.hpp"

namespace carry::workspace {

VersionText::VersionText(std::string text) : decoded(std::move(text)), lines(split_lines(decoded)) {}

const VersionText* VersionCache::text(const git::Oid& blob) {
  if (const auto known = texts_.find(blob); known != texts_.end()) return &known->second;
  const std::string* const bytes = repository_->blob(blob);
  if (bytes == nullptr || bytes->size() > read::size_limit) return nullptr;
  return &texts_.try_emplace(blob, read::note_text(*bytes)).first->second;
}

const std::vector<LineSource>& VersionCache::sources(const VersionText& newer, const VersionText& older) {
  const auto [entry, is_new] = sources_.try_emplace({&newer, &older});
  if (is_new) entry->second = match_lines(newer.lines, older.lines);
  return entry->second;
}

}  // namespace carry::workspace
