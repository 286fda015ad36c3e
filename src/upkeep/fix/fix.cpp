#include "carry/upkeep/fix.hpp"

#include <algorithm>
#include <map>

#include "carry/check/check.hpp"
#include "upkeep/fix/bundles.hpp"
#include "upkeep/fix/harm.hpp"
#include "upkeep/fix/uncommitted.hpp"

namespace carry::upkeep {
namespace {

// Both kinds rewrite the whole of `a.py:3`. Cut down to what each changes, their edits do not meet.
Edit edit_of(const read::Note& note, const check::Checked& checked) {
  Edit edit = checked.finding.correction.value_or(Edit{});
  const auto was = note.text_of(edit.span);
  const size_t cut = was.find_last_of(":#");
  if (cut == std::string_view::npos) return edit;
  if (checked.traits().is_line && edit.replacement.starts_with(was.substr(0, cut + 1))) {
    return {{edit.span.begin + cut + 1, edit.span.end}, edit.replacement.substr(cut + 1)};
  }
  if (checked.traits().is_path && edit.replacement.ends_with(was.substr(cut))) {
    edit.replacement.resize(edit.replacement.size() - (was.size() - cut));
    edit.span.end = edit.span.begin + cut;
  }
  return edit;
}

// Where the new words of these edits stand afterwards, with those that earlier edits wrote.
std::vector<Span> places_after(std::map<size_t, Edit> edits, const std::vector<Span>& earlier) {
  for (const Span span : earlier) edits.emplace(span.begin, Edit{span, std::string(span.size(), ' ')});
  std::vector<Span> places;
  size_t old_end = 0;
  for (const auto& [begin, edit] : edits) {
    const size_t start = (places.empty() ? 0 : places.back().end) + (begin - old_end);
    places.push_back({start, start + edit.replacement.size()});
    old_end = edit.span.end;
  }
  return places;
}

class Fixer {
 public:
  Fixer(const workspace::Workspace& workspace, check::Report report, std::vector<Rewrite> rewrites)
      : workspace_(workspace), report_(std::move(report)), result_{.rewrites = std::move(rewrites)} {}

  // One correction can uncover another: a file's new name, and then the line that moved within it.
  Result<Fixing> run() {
    result_.diagnostics = report_.diagnostics;
    written_.resize(report_.notes.size());
    for (size_t attempts = 0;; ++attempts) {
      std::vector<Bundle> bundles = bundles_of(report_);
      const std::vector<const Bundle*> ready = without_obstacles(bundles, attempts == most_attempts);
      if (ready.empty()) {
        for (const Bundle& bundle : bundles) describe(bundle, result_.held_back);
        break;
      }
      if (const auto tried = attempt(ready); !tried) return fail(tried.error());
    }
    result_.left = report_.tally();
    std::ranges::stable_sort(result_.made, {},
                             [](const Correction& each) { return std::tie(each.path, each.line); });
    return std::move(result_);
  }

 private:
  // Each costs a check, and tries all the corrections that are not yet known to do harm.
  static constexpr size_t most_attempts = 10;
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

  std::pair<Site, std::string> key_of(const Bundle& bundle) const {
    const PlacedClaim first = bundle.correctable.front();
    return {site_of(report_, first),
            std::string(report_.notes[first.note].note.text_of(first.checked->claim.span))};
  }

  std::string obstacle_to(PlacedClaim claim) {
    const check::NoteReport& note = report_.notes[claim.note];
    if (const auto reason = reason_to_keep(note, *claim.checked); !reason.empty()) return std::string(reason);
    const Edit edit = edit_of(note.note, *claim.checked);
    const auto& written = written_[claim.note];
    const auto earlier = std::ranges::upper_bound(written, edit.span.begin, {}, &Span::end);
    if (earlier != written.end() && earlier->overlaps(edit.span))
      return "these words have just been corrected";
    if (!can_encode(edit.replacement, note.note.encoding))
      return fmt::format("{} cannot hold the new words; save the note as UTF-8", note.note.encoding);
    if (!uncommitted_) uncommitted_.emplace(workspace_, report_);
    return uncommitted_->bear(note, *claim.checked) ? "the change is not committed, and may yet be discarded"
                                                    : "";
  }

  std::vector<const Bundle*> without_obstacles(std::vector<Bundle>& bundles, bool is_last) {
    std::vector<const Bundle*> ready;
    for (Bundle& bundle : bundles) {
      for (const PlacedClaim claim : bundle.correctable) {
        if (bundle.obstacle.empty()) bundle.obstacle = obstacle_to(claim);
      }
      const auto known = harms_.find(key_of(bundle));
      if (bundle.obstacle.empty() && known != harms_.end()) bundle.obstacle = known->second;
      if (bundle.obstacle.empty() && is_last) bundle.obstacle = "too many corrections bear on one another";
      if (bundle.obstacle.empty()) ready.push_back(&bundle);
    }
    return ready;
  }

  // Makes all the corrections, or none and learns which do harm.
  Result<> attempt(const std::vector<const Bundle*>& bundles) {
    Edits edits(report_.notes.size());
    std::vector<const Bundle*> tried;
    for (const Bundle* bundle : bundles) {
      if (add_edits(*bundle, edits)) tried.push_back(bundle);
    }
    if (tried.empty()) {
      for (const Bundle* bundle : bundles)
        harms_[key_of(*bundle)] = "the corrections that go with it disagree";
      return {};
    }
    std::vector<check::NoteSource> drafts = edited(edits);
    auto after = check::check_notes(workspace_, drafts);
    if (!after) return fail(after.error());
    const auto harms = harm_done(report_, *after, tried);
    for (const auto& [bundle, harm] : harms) harms_[key_of(*bundle)] = harm;
    if (!harms.empty()) return {};
    for (const Bundle* bundle : tried) describe(*bundle, result_.made);
    for (size_t i = 0; i < drafts.size(); ++i) {
      if (drafts[i].bytes) result_.rewrites[i].after = std::move(*drafts[i].bytes);
      written_[i] = places_after(edits[i], written_[i]);
    }
    uncommitted_.reset();
    report_ = std::move(*after);
    return {};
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
  std::optional<UncommittedGrounds> uncommitted_;
  std::map<std::pair<Site, std::string>, std::string> harms_;
  std::vector<std::vector<Span>> written_;  // by note: the corrections made so far, in order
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
