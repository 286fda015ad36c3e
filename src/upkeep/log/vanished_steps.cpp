#include "carry/upkeep/vanished_steps.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "carry/check/check.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"
#include "carry/text/stems.hpp"
#include "carry/text/words.hpp"

namespace carry::upkeep {
namespace {

using Stems = std::vector<std::string>;

/// A text speaks of a step if it has more than this share of the words. Half is too little: "CSV export"
/// and "PDF export" share that.
constexpr double share_that_names_a_step = 0.5;
/// An order's first word is its verb, which a report of the work seldom repeats.
constexpr size_t fewest_words_without_verb = 2;

/// What happened while a version of a note stood.
struct Tenure {
  git::Oid from;                ///< The branch's commit when the version was saved.
  git::Snapshot* to = nullptr;  ///< The files beside which the next one was.
  std::string save_message;     ///< The next one's, where no commit up to `to` has it.
};

/// Takes steps off its list as texts are shown to speak of them, at a cost that follows the texts' length.
class StepWatch {
 public:
  StepWatch(const read::Note& note, std::vector<read::OpenStep> steps)
      : language_(note.language), steps_(std::move(steps)), is_named_(steps_.size()) {
    for (size_t i = 0; i < steps_.size(); ++i) {
      const Stems stems = telling_stems(*note.first_sentence(steps_[i].block));
      sizes_.push_back(stems.size());
      is_named_[i] = stems.empty();
      for (const std::string& stem : stems) steps_with_[stem].push_back(i);
    }
  }

  void hear(std::string_view text) {
    std::set<std::vector<size_t>*> heard;
    for (const std::string_view word : words_in(text)) {
      if (std::vector<size_t>* const steps = steps_with_word(word)) heard.insert(steps);
    }
    std::map<size_t, size_t> shared;
    for (std::vector<size_t>* const steps : heard) {
      std::erase_if(*steps, [&](size_t step) { return is_named_[step]; });
      for (const size_t step : *steps) ++shared[step];
    }
    for (const auto& [step, count] : shared) {
      if (static_cast<double>(count) > share_that_names_a_step * static_cast<double>(sizes_[step]))
        is_named_[step] = true;
    }
  }

  bool has_unnamed() const { return std::ranges::count(is_named_, false) > 0; }

  std::vector<read::OpenStep> unnamed() const {
    std::vector<read::OpenStep> left;
    for (size_t i = 0; i < steps_.size(); ++i) {
      if (!is_named_[i]) left.push_back(steps_[i]);
    }
    return left;
  }

 private:
  std::vector<size_t>* steps_with_word(std::string_view word) {
    const auto [known, is_new] = by_word_.try_emplace(std::string(word));
    if (!is_new) return known->second;
    const auto found = steps_with_.find(stem_of(folded(word), language_));
    return known->second = found != steps_with_.end() ? &found->second : nullptr;
  }

  Stems telling_stems(const read::Sentence& step) const {
    std::vector<std::string> words;
    for (size_t i = 0; i < step.tokens.size(); ++i) {
      const read::Token& token = step.tokens[i];
      if (token.type != read::Token::Type::mark && !step.covers("upkeep_filler"_cue, i))
        words.push_back(token.text);
    }
    const bool starts_with_word = !words.empty() && std::ranges::all_of(words.front(), is_letter);
    if (starts_with_word && words.size() > fewest_words_without_verb) words.erase(words.begin());
    return stems_in(join(words, " "), language_);
  }

  std::string language_;
  std::vector<read::OpenStep> steps_;
  std::vector<bool> is_named_;
  std::vector<size_t> sizes_;
  std::map<std::string, std::vector<size_t>> steps_with_;  // by stem
  std::unordered_map<std::string, std::vector<size_t>*> by_word_;
};

std::vector<bool> blocks_that_look_done(const check::NoteReport& report) {
  std::vector<bool> done(report.note.blocks.size());
  for (const check::Checked& checked : report.claims) {
    if (checked.claim.sentence && check::is_flagged(checked.finding.verdict) &&
        (checked.traits().is_task || checked.traits().is_statement)) {
      done[report.note.sentences[*checked.claim.sentence].block] = true;
    }
  }
  return done;
}

// A step that moved to a plan, a tracker or a peer's inbox is not lost.
void hear_changed_documents(git::Repository& repository, const Tenure& tenure, const std::string& note_path,
                            StepWatch& watch) {
  for (const git::Change& change : repository.changes(repository.at(tenure.from), *tenure.to)) {
    if (!watch.has_unnamed()) return;
    const std::string* const bytes =
        change.path != note_path && is_document(change.path) ? tenure.to->read(change.path) : nullptr;
    if (bytes == nullptr) continue;
    const std::string text = decode(*bytes);
    for (const std::string_view line : split_lines(text)) watch.hear(line);
  }
}

std::vector<read::OpenStep> steps_left_out(const read::Note& before, const read::Note& after) {
  std::vector<read::OpenStep> steps = read::open_steps(before);
  // A neighbouring step that was there all along is no word about this one, however alike they are.
  std::map<std::string_view, bool> is_still_there;
  for (const read::OpenStep& step : steps) is_still_there[step.text] = false;
  std::vector<std::string_view> other_texts;
  for (size_t i = 0; i < after.blocks.size(); ++i) {
    const read::Sentence* const first = after.first_sentence(i);
    const auto same =
        first != nullptr ? is_still_there.find(after.text_of(first->span)) : is_still_there.end();
    if (same != is_still_there.end()) {
      same->second = true;
    } else {
      other_texts.push_back(after.text_of(after.blocks[i].span));
    }
  }
  std::vector<read::OpenStep> gone;
  std::ranges::copy_if(steps, std::back_inserter(gone),
                       [&](const auto& step) { return !is_still_there[step.text]; });
  if (gone.empty()) return gone;
  StepWatch watch(before, std::move(gone));
  for (const std::string_view text : other_texts) watch.hear(text);
  return watch.unnamed();
}

std::vector<read::OpenStep> unaccounted_steps(const workspace::Workspace& workspace,
                                              const check::NoteReport& before,
                                              std::vector<read::OpenStep> left_out, const Tenure& tenure) {
  const std::vector<bool> looks_done = blocks_that_look_done(before);
  std::erase_if(left_out, [&](const read::OpenStep& step) { return looks_done.at(step.block); });
  if (left_out.empty()) return left_out;
  git::Repository& repository = *workspace.repository;
  StepWatch watch(before.note, std::move(left_out));
  watch.hear(tenure.save_message);
  for (const git::Commit* commit : repository.commits_between(tenure.from, tenure.to->commit())) {
    const std::string message = commit->subject + "\n" + commit->body;
    watch.hear(message);
    // "Write tests for the uploader" is accounted for by a commit that adds tests/uploader.py.
    for (const git::Change& change : repository.changes(commit->id))
      watch.hear(commit->subject + " " + change.path);
  }
  hear_changed_documents(repository, tenure, before.path, watch);
  return watch.unnamed();
}

}  // namespace

std::vector<read::OpenStep> vanished_steps(const workspace::Workspace& workspace,
                                           const check::NoteReport& before,
                                           const workspace::SavedVersion& version,
                                           const workspace::SavedVersion& next) {
  git::Repository& repository = *workspace.repository;
  const std::string* const bytes = repository.blob(next.revision.blob);
  const git::Commit* const save = repository.commit(next.revision.commit);
  if (bytes == nullptr || save == nullptr) return {};
  const auto after = read::parse(*bytes, next.revision.path);
  if (!after) return {};
  return unaccounted_steps(workspace, before, steps_left_out(before.note, *after),
                           {version.beside, &repository.at(next.beside), save->subject + "\n" + save->body});
}

std::vector<read::OpenStep> steps_about_to_vanish(const workspace::Workspace& workspace,
                                                  const check::NoteReport& next,
                                                  std::string_view save_message) {
  git::Repository& repository = *workspace.repository;
  const auto last = workspace::SavedVersions(repository, workspace.now->commit(), next.path).at(0);
  const std::string* const bytes = last ? repository.blob(last->revision.blob) : nullptr;
  if (bytes == nullptr || next.saved) return {};
  const auto before = read::parse(*bytes, next.path);
  auto left_out = before ? steps_left_out(*before, next.note) : std::vector<read::OpenStep>{};
  if (left_out.empty()) return {};
  const auto report = check::check_notes(workspace, {{.path = next.path, .bytes = *bytes}});
  if (!report) return {};
  return unaccounted_steps(workspace, report->notes.front(), std::move(left_out),
                           {last->beside, workspace.now, std::string(save_message)});
}

}  // namespace carry::upkeep
