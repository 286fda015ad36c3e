#include "carry/evidence/change_texts.hpp"

namespace carry::evidence {

const Document& ChangeTexts::message(const git::Commit& commit) {
  const auto [slot, is_new] = messages_.try_emplace(commit.id);
  if (is_new) slot->second = Document::of_message(commit);
  return slot->second;
}

const ChangeTexts::Files& ChangeTexts::files(const git::Commit& commit) {
  constexpr size_t most_files = 300;
  const auto [slot, is_new] = files_.try_emplace(commit.id);
  Files& files = slot->second;
  // A merge's changes are those of the commits that it brings.
  if (!is_new || commit.parents.size() > 1) return files;
  for (git::Change& change : reader_.changes(commit)) {
    if (files.changes.size() == most_files) break;
    const size_t line = files.paths.lines().size();
    if (is_worth_reading(change.path)) files.paths.add_line(Field::path, change.path);
    if (files.paths.lines().size() > line) files.changes.push_back(std::move(change));
  }
  return files;
}

const ChangeTexts::Patch& ChangeTexts::patch(const git::Change& change) {
  // In the time that reading one byte takes.
  constexpr size_t cost_of_file = 2000;
  constexpr size_t cost_of_changed_byte = 4;
  const auto [slot, is_new] = patches_.try_emplace(&change);
  Patch& patch = slot->second;
  if (!is_new) return patch;
  patch.cost = cost_of_file;
  const std::string* const after = reader_.blob(change.after);
  const std::string* const before = reader_.blob(change.before);
  if ((change.after && after == nullptr) || (change.before && before == nullptr)) return patch;
  const auto old_bytes = before != nullptr ? std::string_view(*before) : "";
  const auto new_bytes = after != nullptr ? std::string_view(*after) : "";
  patch.lines = Document::of_change(change.path, old_bytes, new_bytes);
  patch.cost += old_bytes.size() + new_bytes.size() + cost_of_changed_byte * patch.lines.text_size();
  return patch;
}

}  // namespace carry::evidence
