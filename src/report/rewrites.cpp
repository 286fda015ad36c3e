#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/report/text.hpp"
#include "carry/report/upkeep.hpp"
#include "carry/upkeep/size.hpp"

namespace carry::report {
namespace {

std::string_view why_kept(upkeep::Kept::Why why) {
  switch (why) {
    case upkeep::Kept::Why::rule:
      return "a rule that no curated file has yet";
    case upkeep::Kept::Why::lesson:
      return "a lesson that no curated file has yet";
    case upkeep::Kept::Why::unsaved:
      return "no commit holds this text";
    case upkeep::Kept::Why::suspect:
      break;
  }
  return "it looks done, but that is not proven";
}

std::string kept_text(const upkeep::Pruning& pruning, const Style& style) {
  std::string text;
  for (const upkeep::Kept& kept : pruning.kept) {
    text += fmt::format("{}:{}: {} {}: {}\n", style.path(pruning.rewrite.path), kept.line,
                        style.paint(Colour::yellow, "kept:"), why_kept(kept.why), printable(kept.text));
  }
  return text;
}

std::string refusal_text(const upkeep::Pruning& pruning, const Style& style) {
  const auto unsaved =
      static_cast<size_t>(std::ranges::count(pruning.kept, upkeep::Kept::Why::unsaved, &upkeep::Kept::why));
  std::vector<std::string> steps;
  if (const size_t homeless = pruning.kept.size() - unsaved; homeless > 0) {
    steps.push_back(
        fmt::format("move {} to a curated file", counted(homeless, "rule or lesson", "rules and lessons")));
  }
  if (unsaved > 0) steps.emplace_back("save the note with `carry save`");
  return fmt::format("{} was not emptied: first {}.\n", style.path(pruning.rewrite.path),
                     join(steps, ", and "));
}

std::string outcome_text(const upkeep::Pruning& pruning, bool written, const Style& style) {
  const upkeep::Rewrite& rewrite = pruning.rewrite;
  std::string what = upkeep::removed_text(pruning.items, pruning.entries);
  if (what.empty()) what = "all but pointers";
  if (pruning.open_items > 0) what += fmt::format(", including {}", counted(pruning.open_items, "open item"));
  std::string text =
      fmt::format("{} {} from {} ({} → {}).{}\n", written ? "Removed" : "Would remove", what,
                  style.path(rewrite.path), upkeep::size_text(rewrite.before.size()),
                  upkeep::size_text(rewrite.after.size()), written ? "" : " Apply it with --write.");
  if (const auto& saved = pruning.held_by) {
    text += fmt::format("To get it back: {}\n",
                        shell_command({"git", "show", saved->commit.brief() + ":" + saved->path}));
  }
  return text;
}

std::string correction_text(const upkeep::Correction& correction, const Style& style) {
  const bool is_made = correction.obstacle.empty();
  return fmt::format("{}:{}: {} [{}] {} → {}{}\n", style.path(correction.path), correction.line,
                     is_made ? style.paint(Colour::green, "fix") : style.paint(Colour::yellow, "held back"),
                     correction.kind, printable(correction.was), printable(correction.now),
                     is_made ? "" : ": " + printable(correction.obstacle));
}

void add_paragraph(std::string& text, const std::string& paragraph) {
  if (!text.empty() && !paragraph.empty()) text += '\n';
  text += paragraph;
}

}  // namespace

std::string pruning_text(const upkeep::Pruning& pruning, bool written, const Style& style) {
  std::string text = diff_text(pruning.rewrite, style);
  add_paragraph(text, kept_text(pruning, style));
  if (pruning.refused) {
    add_paragraph(text, refusal_text(pruning, style));
  } else if (pruning.rewrite.changes()) {
    add_paragraph(text, outcome_text(pruning, written, style));
  } else {
    add_paragraph(text, fmt::format("Nothing to prune in {}.\n", style.path(pruning.rewrite.path)));
  }
  return text;
}

std::string draft_text(const upkeep::WrittenDraft& draft, const Style& style) {
  std::string text =
      fmt::format("Wrote a draft to {}. Fill it in, then run `carry save`.\n", style.path(draft.path));
  if (draft.keeps_unsaved_text) text += "The old text was not saved, so it is kept below the draft.\n";
  if (const auto& saved = draft.replaced) {
    text += fmt::format("To get the old text back: {}\n",
                        shell_command({"git", "show", saved->commit.brief() + ":" + saved->path}));
  }
  return text;
}

std::string fixing_text(const upkeep::Fixing& fixing, bool written, const Style& style) {
  std::string text;
  for (const upkeep::Rewrite& rewrite : fixing.rewrites) text += diff_text(rewrite, style);
  std::string lines;
  for (const Diagnostic& diagnostic : fixing.diagnostics) lines += diagnostic_text(diagnostic, style) + '\n';
  for (const auto* corrections : {&fixing.made, &fixing.held_back}) {
    for (const upkeep::Correction& correction : *corrections) lines += correction_text(correction, style);
  }
  add_paragraph(text, lines);
  std::string outcome = "Nothing to correct.";
  if (fixing.left.total() == 0) outcome = "Nothing to correct: no claim was found.";
  if (!fixing.held_back.empty()) outcome = "Nothing was corrected.";
  if (!fixing.made.empty()) {
    const std::string count = counted(fixing.made.size(), "correction");
    outcome =
        written ? fmt::format("Made {}.", count) : fmt::format("Would make {}; apply with --write.", count);
  }
  if (const size_t left = fixing.left.flagged(); left > 0) {
    outcome += fmt::format(" {} rewording by hand; see `carry check`.",
                           counted(left, "flagged claim needs", "flagged claims need"));
  }
  add_paragraph(text, outcome + '\n');
  return text;
}

}  // namespace carry::report
