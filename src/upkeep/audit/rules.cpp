#include "upkeep/audit/rules.hpp"

#include <algorithm>

#include "carry/os/clock.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"
#include "carry/upkeep/size.hpp"
#include "upkeep/audit/beliefs.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/homes.hpp"
#include "upkeep/lasting.hpp"
#include "upkeep/layout.hpp"
#include "upkeep/past.hpp"

namespace carry::upkeep {
namespace {

bool is_rewritten(const AuditedFile& file) {
  return (file.sort == Sort::carry || file.sort == Sort::state) && !is_named_as_curated(file.path);
}

Warning over_budget(const AuditedFile& file, const workspace::Budget& budget) {
  const std::string size = budget.in_lines ? counted(file.lines, "line") : size_text(file.bytes);
  const std::string limit = budget.in_lines ? counted(budget.limit, "line") : size_text(budget.limit);
  const std::string over = size == limit ? "just over" : "over";
  return {"over-budget", file.path, 1, fmt::format("{} is {} its budget of {}", size, over, limit),
          is_rewritten(file) && !is_data_file(file.path)
              ? "keep what the next session must act on; `carry prune` removes what is settled"
              : "move detail to files that are read on demand"};
}

Warning piled_up(const AuditedFile& file, const read::Note& note) {
  size_t bytes = 0;
  size_t end = 0;
  for (const read::JournalEntry& entry : note.journal) {
    if (entry.span.end > end) bytes += entry.span.end - std::max(end, entry.span.begin);
    end = std::max(end, entry.span.end);
  }
  return {
      "journal", file.path, note.lines.line_of(note.journal.front().span.begin),
      fmt::format("{} journal entries ({}) are loaded at every start", note.journal.size(), size_text(bytes)),
      "rewrite this file instead of appending to it, and keep any log in a file that is not loaded"};
}

// When the oldest of the lessons was first saved, as far back as one of them is in every version.
std::optional<int64_t> waiting_since(const workspace::Workspace& workspace, const std::string& path,
                                     std::vector<std::string_view> lessons, size_t depth, bool& at_least) {
  Past past(workspace, path);
  std::optional<int64_t> since;
  size_t index = 0;
  for (; index < depth; ++index) {
    const auto version = past.at(index);
    if (!version) break;
    const std::string text = decode(*version->bytes);
    std::erase_if(lessons, [&](std::string_view lesson) { return !contains(text, lesson); });
    if (lessons.empty()) break;
    if (version->commit != nullptr) since = version->commit->author_time;
  }
  at_least = index == depth;
  return since;
}

void add_awaiting(const workspace::Workspace& workspace, const AuditedFile& file, const read::Note& note,
                  const std::vector<Lasting>& lasting, size_t depth, std::vector<Warning>& warnings) {
  std::vector<std::string_view> lessons;
  std::optional<size_t> slot;
  for (const Lasting& lesson : lasting) {
    if (!lesson.slot) continue;
    if (!slot) slot = lesson.slot;
    const auto words = note.text_of(lesson.sentence->span);
    lessons.push_back(words.substr(0, words.find_first_of("\r\n")));
  }
  if (!slot) return;
  std::string message =
      fmt::format("{} to be promoted", counted(lessons.size(), "lesson waits", "lessons wait"));
  bool at_least = false;
  const auto since = waiting_since(workspace, file.path, lessons, depth * 10, at_least);
  if (const int64_t days = since ? (os::now() - *since) / 86400 : 0; days > 0) {
    message += fmt::format("{} for {}{}", lessons.size() > 1 ? ", the oldest" : ",",
                           at_least ? "at least " : "", counted(static_cast<size_t>(days), "day"));
  }
  warnings.push_back({"awaiting-promotion", file.path, first_line(note, *slot), std::move(message),
                      "move each to a curated file, or drop it"});
}

// "Hard rules (from CLAUDE.md)" repeats rules, in whatever words.
bool names_its_source(const read::Note& note, size_t block) {
  const read::Sentence* const label = note.last_sentence(label_over(note, block, "rule_heading"_cue));
  return label != nullptr &&
         std::ranges::any_of(label->tokens, [](const read::Token& token) { return is_document(token.text); });
}

void add_misplaced(const AuditedFile& file, const read::Note& note, const std::vector<Lasting>& lasting,
                   Homes& homes, std::vector<Warning>& warnings) {
  std::optional<size_t> last_block;
  for (const Lasting& rule : lasting) {
    if (rule.type != Lasting::Type::rule || last_block == rule.block) continue;
    if (names_its_source(note, rule.block) || homes.of(note, file.path, *rule.sentence)) continue;
    last_block = rule.block;
    warnings.push_back(
        {"misplaced-rule", file.path, note.lines.line_of(rule.sentence->span.begin),
         fmt::format("a lasting rule is kept only here: \"{}\"", excerpt(note, *rule.sentence)),
         "this file gets rewritten; move the rule to the instructions, or to a file that .carry.yml pins"});
  }
}

}  // namespace

bool is_journal(const read::Note& note) {
  return std::ranges::count_if(
             note.journal, [&](const read::JournalEntry& entry) { return !is_scheduled(note, entry); }) >= 3;
}

std::vector<Warning> apply_rules(const workspace::Workspace& workspace, const std::vector<AuditedFile>& files,
                                 DocumentCache& cache, size_t depth) {
  std::vector<Warning> warnings;
  Homes homes(workspace);
  for (const AuditedFile& file : files) {
    if (file.budget && file.is_over_budget()) warnings.push_back(over_budget(file, *file.budget));
    if (file.outside || workspace.repository->deadline().passed()) continue;
    const read::Note* const note = cache.parsed(file.path);
    if (note == nullptr) continue;
    if (file.loaded && is_journal(*note)) warnings.push_back(piled_up(file, *note));
    const std::vector<Lasting> lasting = lasting_content(*note);
    add_awaiting(workspace, file, *note, lasting, depth, warnings);
    if (!file.loaded || !is_rewritten(file)) continue;
    add_misplaced(file, *note, lasting, homes, warnings);
    for (Warning& warning : weak_beliefs(workspace, file.path, *note)) warnings.push_back(std::move(warning));
  }
  for (Warning& warning : moved_diaries(workspace, files, cache, depth))
    warnings.push_back(std::move(warning));
  return warnings;
}

}  // namespace carry::upkeep
