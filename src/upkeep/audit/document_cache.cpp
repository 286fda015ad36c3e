#include "upkeep/audit/document_cache.hpp"

#include "carry/base/path.hpp"
#include "carry/text/file_types.hpp"
#include "upkeep/file_names.hpp"

namespace carry::upkeep {

void DocumentCache::borrow(const check::Report& report) {
  for (const check::NoteReport& checked : report.notes) by_path_[checked.path] = &checked.note;
}

const read::Note* DocumentCache::parsed(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path, nullptr);
  if (!is_new || !(is_document(path) || extension(path).empty())) return entry->second;
  if (const std::string* const bytes = workspace_->now->read(path)) {
    if (auto note = read::parse(*bytes, path)) entry->second = &owned_.emplace_back(std::move(*note));
  }
  return entry->second;
}

}  // namespace carry::upkeep
