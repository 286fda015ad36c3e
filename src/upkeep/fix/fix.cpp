#include "carry/upkeep/fix.hpp"

#include <algorithm>
#include <map>

#include "carry/check/check.hpp"
#include "upkeep/fix/bundles.hpp"
#include "upkeep/fix/harm.hpp"

namespace carry::upkeep {
namespace {

// Both kinds rewrite the whole of `a.py:3`. Cut down to what each changes, their edits do not meet.
Edit edit_of(const read::Note& note, const check::Checked& checked) {
  Edit edit = checked.finding.correction.value_or(Edit{});
  const auto was = note.text_of(edit.span);
  const size_t cut = was.find_last_of(":#");
  if (cut == std::string_view::npos) return edit;
  if (checked.kind == "line" && edit.replacement.starts_with(was.substr(0, cut + 1))) {
    return {{edit.span.begin + cut + 1, edit.span.end}, edit.replacement.substr(cut + 1)};
  }
  if (checked.kind == "path" && edit.replacement.ends_with(was.substr(cut))) {
    edit.replacement.resize(edit.replacement.size() - (was.size() - cut));
    edit.span.end = edit.span.begin + cut;
  }
  return edit;
}

class Fixer {
 public:
  Fixer(const workspace::Workspace& workspace, check::Report report, std::vector<Rewrite> rewrites)
      : workspace_(workspace), report_(std::move(report)), result_{.rewrites = std::move(rewrites)} {}

  // One correction can uncover another: a file's new name, and then the line that moved within it.
  Result<Fixing> run() {
    result_.diagnostics = report_.diagnostics;
    for (size_t round = 0; round < most_rounds; ++round) {
      std::vector<Bundle> bundles = bundles_of(report_);
      const auto progressed = correct_some(bundles);
      if (!progressed) return fail(progressed.error());
      if (*progressed) continue;
      for (const Bundle& bundle : bundles) describe(bundle, result_.held_back);
      break;
    }
    result_.left = report_.tally();
    std::ranges::stable_sort(result_.made, {},
                             [](const Correction& each) { return std::tie(each.path, each.line); });
    return std::move(result_);
  }

 private:
  static constexpr size_t most_rounds = 1000;
  using Edits = std::vector<std::map<size_t, Edit>>;  // by note, then by where they begin

  // Adds all of a bundle's edits, or none if one collides with a different edit.
  bool add_edits(const Bundle& bundle, Edits& edits) const {
    std::vector<std::pair<size_t, size_t>> added;
    for (const PlacedClaim claim : bundle.correctable) {
      const Edit edit = edit_of(report_.notes[claim.note].note, *claim.checked);
      auto& placed = edits[claim.note];
      const auto next = placed.lower_bound(edit.span.begin);
      const bool has_next = next != placed.end();
      if (has_next && next->second.span == edit.span && next->second.replacement == edit.replacement)
        continue;
      if ((has_next && (next->first == edit.span.begin || next->second.span.overlaps(edit.span))) ||
          (next != placed.begin() && std::prev(next)->second.span.overlaps(edit.span))) {
        for (const auto& [note, begin] : added) edits[note].erase(begin);
        return false;
      }
      placed.emplace(edit.span.begin, edit);
      added.emplace_back(claim.note, edit.span.begin);
    }
    return true;
  }

  Result<bool> correct_some(std::vector<Bundle>& bundles) {
    std::vector<Bundle*> ready;
    for (Bundle& bundle : bundles) {
      const auto known = harmful_.find(site_of(report_, bundle.correctable.front()));
      if (bundle.obstacle.empty() && known != harmful_.end()) bundle.obstacle = known->second;
      if (bundle.obstacle.empty()) ready.push_back(&bundle);
    }
    return ready.empty() ? false : correct(ready);
  }

  // Tries the bundles at once, and halves them until a harmful one stands alone.
  Result<bool> correct(const std::vector<Bundle*>& bundles) {
    Edits edits(report_.notes.size());
    std::vector<const Bundle*> tried;
    for (const Bundle* bundle : bundles) {
      if (add_edits(*bundle, edits)) tried.push_back(bundle);
    }
    std::string harm = "the corrections that go with it disagree";
    if (!tried.empty()) {
      std::vector<check::NoteSource> drafts = edited(edits);
      auto after = check::check_notes(workspace_, drafts);
      if (!after) return fail(after.error());
      harm = harm_done(report_, *after, tried);
      if (harm.empty()) {
        for (const Bundle* bundle : tried) describe(*bundle, result_.made);
        for (size_t i = 0; i < drafts.size(); ++i) {
          if (drafts[i].bytes) result_.rewrites[i].after = std::move(*drafts[i].bytes);
        }
        report_ = std::move(*after);
        return true;
      }
    }
    if (bundles.size() == 1) {
      harmful_[site_of(report_, bundles.front()->correctable.front())] = bundles.front()->obstacle = harm;
      return false;
    }
    const auto middle = bundles.begin() + static_cast<std::ptrdiff_t>(bundles.size() / 2);
    auto progressed = correct({bundles.begin(), middle});
    return !progressed || *progressed ? progressed : correct({middle, bundles.end()});
  }

  std::vector<check::NoteSource> edited(const Edits& edits) const {
    std::vector<check::NoteSource> drafts;
    for (size_t i = 0; i < edits.size(); ++i) {
      std::vector<Edit> own;
      for (const auto& placed : edits[i]) own.push_back(placed.second);
      const Rewrite& rewrite = result_.rewrites[i];
      drafts.push_back({.path = rewrite.path, .has_file_time = rewrite.keeps_time});
      if (!own.empty() || rewrite.changes()) drafts.back().bytes = apply_edits(rewrite.after, std::move(own));
    }
    return drafts;
  }

  void describe(const Bundle& bundle, std::vector<Correction>& corrections) const {
    for (const PlacedClaim claim : bundle.correctable) {
      const check::NoteReport& note = report_.notes[claim.note];
      const Edit edit = edit_of(note.note, *claim.checked);
      corrections.push_back({note.path, note.note.lines.line_of(edit.span.begin), claim.checked->kind,
                             std::string(note.note.text_of(edit.span)), edit.replacement, bundle.obstacle});
    }
  }

  const workspace::Workspace& workspace_;
  check::Report report_;
  Fixing result_;
  std::map<Site, std::string> harmful_;
};

}  // namespace

Result<Fixing> fix(const workspace::Workspace& workspace, const std::vector<std::string>& paths) {
  std::vector<check::NoteSource> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back({path});
  auto report = check::check_notes(workspace, std::move(sources));
  if (!report) return fail(report.error());
  std::vector<Rewrite> rewrites;
  for (const check::NoteReport& note : report->notes) {
    const auto bytes = workspace::read_note(workspace, note.path);
    if (!bytes) return fail(bytes.error());
    if (read::note_text(*bytes) != note.note.text)
      return fail("{} changed while it was being checked", note.path);
    rewrites.push_back({note.path, *bytes, *bytes, !note.saved});
  }
  return Fixer(workspace, std::move(*report), std::move(rewrites)).run();
}

}  // namespace carry::upkeep
