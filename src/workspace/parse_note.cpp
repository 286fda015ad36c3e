#include <algorithm>
#include <unordered_map>

#include "carry/base/text.hpp"
#include "carry/read/trackers.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/note_history.hpp"

namespace carry::workspace {
namespace {

// A claim takes up to 5 KB while it is reported.
constexpr size_t claim_limit = 70'000;

// Most figures are none, so two count as one.
size_t possible_claims(const read::Note& note) {
  size_t halves = 2 * note.sentences.size();
  for (const read::Sentence& sentence : note.sentences) {
    for (const read::Token& token : sentence.tokens) {
      if (token.type == read::Token::Type::mark) continue;
      const bool is_name =
          token.type != read::Token::Type::word || token.text.find_first_of("./_(#") != std::string::npos;
      halves += is_name ? 2U : std::ranges::any_of(token.text, is_digit) ? 1U : 0U;
    }
  }
  return halves / 2;
}

// The entries that the newest version to lack any does not have. An entry is known by the lines that no
// other has, so its date may be corrected and its words edited.
std::vector<bool> added_last(const read::Note& note, const std::vector<Span>& entries, SavedVersions& saved,
                             VersionCache& cache) {
  constexpr size_t most_searched = 50;
  constexpr size_t shared = SIZE_MAX;
  std::unordered_map<std::string_view, size_t> owners;
  for (size_t i = 0; i < entries.size(); ++i) {
    for (const auto line : split_lines(note.text_of(entries[i]))) {
      size_t& owner = owners.try_emplace(trim(line), i).first->second;
      if (owner != i) owner = shared;
    }
  }
  std::erase_if(owners, [](const auto& line) { return line.second == shared || line.first.empty(); });
  std::vector<bool> is_distinct(entries.size());
  for (const auto& [line, owner] : owners) is_distinct[owner] = true;
  for (size_t index = 0; index < most_searched; ++index) {
    const auto version = saved.at(index);
    const VersionText* const text = version ? cache.text(version->revision.blob) : nullptr;
    if (text == nullptr) break;
    std::vector<bool> is_absent = is_distinct;
    for (const auto line : text->lines) {
      if (const auto found = owners.find(trim(line)); found != owners.end()) is_absent[found->second] = false;
    }
    if (is_absent == is_distinct) break;
    if (std::ranges::count(is_absent, true) > 0) return is_absent;
  }
  return std::vector<bool>(entries.size());
}

}  // namespace

Result<read::Note> parse_note(const Workspace& workspace, const std::string& path, std::string_view bytes) {
  return parse_note(workspace, path, bytes, workspace.now->commit(), {});
}

Result<read::Note> parse_note(const Workspace& workspace, const std::string& path, std::string_view bytes,
                              const git::Oid& tip, const git::Oid& private_save) {
  std::optional<SavedVersions> saved;
  auto parsed = read::parse(bytes, path, [&](const read::Note& note, const std::vector<Span>& entries) {
    if (!saved) saved.emplace(*workspace.repository, tip, path, private_save);
    return added_last(note, entries, *saved, *workspace.versions);
  });
  if (parsed && possible_claims(*parsed) > claim_limit)
    return fail("{} has more than the limit of {} sentences, names and figures to check", path, claim_limit);
  if (parsed && is_task_file(workspace.config, path)) read::keep_to_tasks(*parsed);
  return parsed;
}

}  // namespace carry::workspace
