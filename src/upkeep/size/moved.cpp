#include <algorithm>
#include <unordered_set>

#include "carry/text/encoding.hpp"
#include "carry/upkeep/size.hpp"
#include "upkeep/audit/rules.hpp"
#include "upkeep/past.hpp"

namespace carry::upkeep {
namespace {

constexpr size_t notable_bytes = 1024;

// A file lost most of its text, and has stayed small since.
struct Emptying {
  const AuditedFile* file = nullptr;
  const std::string* before = nullptr;
  PastVersion after;
};

std::optional<Emptying> last_emptying(const workspace::Workspace& workspace, const AuditedFile& file,
                                      size_t depth) {
  Past past(workspace, file.path);
  size_t largest_since = 0;
  for (size_t index = 0; index < depth; ++index) {
    const auto after = past.at(index);
    const auto before = past.at(index + 1);
    if (!after || !before) break;
    largest_since = std::max(largest_since, after->bytes->size());
    if (before->bytes->size() >= largest_since * 2 &&
        before->bytes->size() >= largest_since + notable_bytes) {
      return Emptying{&file, before->bytes, *after};
    }
  }
  return std::nullopt;
}

// Nothing if that lies further back than the search goes.
std::optional<std::string> text_before(const workspace::Workspace& workspace, const std::string& path,
                                       const git::Commit* commit, size_t depth) {
  git::Repository& repository = *workspace.repository;
  Past past(workspace, path);
  for (size_t index = 0; index < depth * 4; ++index) {
    const auto version = past.at(index);
    if (!version) return "";
    const git::Commit* const saved = version->commit;
    if (saved == nullptr || saved == commit) continue;
    const bool earlier =
        commit == nullptr || saved->time < commit->time ||
        (saved->time == commit->time && repository.is_ancestor(saved->id, commit->id) == true);
    if (earlier) return decode(*version->bytes);
  }
  return std::nullopt;
}

size_t bytes_carried_over(std::string_view from, std::string_view before, std::string_view now) {
  const auto from_lines = split_lines(from);
  std::unordered_set<std::string_view> moved(from_lines.begin(), from_lines.end());
  for (const auto line : split_lines(before)) moved.erase(line);
  size_t bytes = 0;
  for (const auto line : split_lines(now)) bytes += moved.contains(line) ? line.size() + 1 : 0;
  return bytes;
}

bool share_a_role(const AuditedFile& left, const AuditedFile& right) {
  return left.roles.empty() || right.roles.empty() ||
         std::ranges::find_first_of(left.roles, right.roles) != left.roles.end();
}

// Either the same text turned up there, or the habit of appending did.
bool has_taken_over(const AuditedFile& file, const read::Note& note, const std::string& before,
                    const Emptying& emptying) {
  if (note.text.size() < before.size() + notable_bytes) return false;
  const size_t lost = emptying.before->size() - emptying.after.bytes->size();
  if (bytes_carried_over(decode(*emptying.before), before, note.text) * 3 >= lost) return true;
  const size_t gained = note.text.size() - before.size();
  return gained * 2 >= before.size() &&
         (is_journal(note) || (file.is_over_budget() && gained >= 4 * notable_bytes && gained * 2 >= lost));
}

Warning moved_warning(const AuditedFile& file, size_t size_before, const Emptying& emptying) {
  const git::Commit* const commit = emptying.after.commit;
  return {"moved", file.path, 1,
          fmt::format("grew from {} to {} after {} shrank from {} to {} {}", size_text(size_before),
                      size_text(file.bytes), emptying.file->path, size_text(emptying.before->size()),
                      size_text(emptying.after.bytes->size()),
                      commit != nullptr ? "in " + commit->id.brief() : "in the working tree"),
          "the diary has only moved; give it a file that is not loaded"};
}

}  // namespace

std::vector<Warning> moved_diaries(const workspace::Workspace& workspace,
                                   const std::vector<AuditedFile>& files, DocumentCache& cache,
                                   size_t depth) {
  std::vector<Warning> warnings;
  std::map<const AuditedFile*, std::optional<Emptying>> emptyings;
  for (const AuditedFile& file : files) {
    const read::Note* const note = file.loaded && !file.outside ? cache.parsed(file.path) : nullptr;
    // Lessons that move into the instructions are where they belong.
    if (note == nullptr || file.bytes < notable_bytes || !(is_journal(*note) || file.is_over_budget()))
      continue;
    for (const AuditedFile& other : files) {
      if (workspace.repository->deadline().passed()) return warnings;
      if (&other == &file || !other.loaded || other.outside || !share_a_role(file, other)) continue;
      const auto [entry, is_new] = emptyings.try_emplace(&other);
      std::optional<Emptying>& emptying = entry->second;
      if (is_new) emptying = last_emptying(workspace, other, depth);
      if (!emptying) continue;
      const auto before = text_before(workspace, file.path, emptying->after.commit, depth);
      if (!before || !has_taken_over(file, *note, *before, *emptying)) continue;
      warnings.push_back(moved_warning(file, before->size(), *emptying));
      break;
    }
  }
  return warnings;
}

}  // namespace carry::upkeep
