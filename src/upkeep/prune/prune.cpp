#include "carry/upkeep/prune.hpp"

#include <numeric>

#include "carry/check/check.hpp"
#include "carry/text/encoding.hpp"
#include "carry/upkeep/size.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/prune/forgetting.hpp"

namespace carry::upkeep {
namespace {

std::vector<Edit> removals(const read::Note& note, const std::vector<bool>& gone) {
  std::vector<Edit> edits;
  for (size_t line = 1; line < gone.size(); ++line) {
    if (gone[line]) edits.push_back({whole_line(note, line), ""});
  }
  return edits;
}

}  // namespace

std::string removed_text(size_t items, size_t entries) {
  std::vector<std::string> parts;
  if (items > 0) parts.push_back(counted(items, "settled item"));
  if (entries > 0)
    parts.push_back(counted(entries, "superseded journal entry", "superseded journal entries"));
  return join(parts, " and ");
}

Result<Pruning> prune(const workspace::Workspace& workspace, const std::string& path) {
  if (is_data_file(path)) return fail("cannot prune {}: it is data, not prose", path);
  const auto bytes = workspace::read_note(workspace, path);
  if (!bytes) return fail(bytes.error());
  const SavedText saved(workspace, path);
  Homes homes(workspace);
  Pruning pruning{.rewrite = {path, *bytes, *bytes}, .held_by = saved.revision()};
  std::vector<size_t> first_numbers;  // of the lines that are left, as they were numbered at first
  // A removal can change how the rest is read, so go on until a pass removes nothing.
  for (bool first_pass = true;; first_pass = false) {
    const auto draft = first_pass ? std::nullopt : std::optional(pruning.rewrite.after);
    const auto report = check::check_notes(workspace, {{path, draft, pruning.rewrite.keeps_time}});
    if (!report) return fail(report.error());
    const check::NoteReport& checked = report->notes.front();
    if (first_pass) {
      pruning.rewrite.keeps_time = !checked.saved;
      first_numbers.resize(checked.note.lines.count() + 1);
      std::iota(first_numbers.begin(), first_numbers.end(), 0);
    }
    Forgetting pass = forget(checked, saved, homes);
    for (Kept& kept : pass.kept) kept.line = first_numbers.at(kept.line);
    pruning.kept = std::move(pass.kept);
    if (pass.items + pass.entries == 0) return pruning;
    pruning.items += pass.items;
    if (first_pass || pruning.entries == 0) pruning.entries = pass.entries;
    pruning.rewrite.after = apply_edits(pruning.rewrite.after, removals(checked.note, pass.gone));
    std::vector<size_t> left;
    for (size_t line = 0; line < pass.gone.size(); ++line) {
      if (!pass.gone[line]) left.push_back(first_numbers.at(line));
    }
    first_numbers = std::move(left);
    if (first_numbers.size() == 1) return pruning;
  }
}

std::optional<std::string> prune_summary(const workspace::Workspace& workspace,
                                         const check::NoteReport& note) {
  if (is_data_file(note.path)) return std::nullopt;
  Homes homes(workspace);
  const Forgetting pass = forget(note, SavedText(workspace, note.path), homes);
  if (pass.items + pass.entries == 0) return std::nullopt;
  size_t bytes = 0;
  for (const Edit& edit : removals(note.note, pass.gone)) bytes += edit.span.size();
  return fmt::format("{} ({})", removed_text(pass.items, pass.entries), size_text(bytes));
}

}  // namespace carry::upkeep
