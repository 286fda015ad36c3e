#include "upkeep/audit/beliefs.hpp"

#include <algorithm>
#include <map>

#include "carry/text/encoding.hpp"
#include "carry/text/stems.hpp"
#include "carry/workspace/versions.hpp"
#include "upkeep/audit/backing.hpp"
#include "upkeep/gist.hpp"
#include "upkeep/lasting.hpp"
#include "upkeep/layout.hpp"

namespace carry::upkeep {
namespace {

bool is_guess(const read::Note& note, const read::Sentence& sentence) {
  return sentence.has("guess"_cue) || sentence.has("guess_label"_cue) ||
         label_over(note, sentence.block, "guess_label"_cue) ||
         (!sentence.tokens.empty() && is_one_of(sentence.tokens.back().text, "? ？"));
}

bool is_stated_as_fact(const read::Note& note, const read::Sentence& sentence) {
  if (sentence.stance.example || sentence.stance.superseded || sentence.has("cause_unknown"_cue))
    return false;
  if (note.block_of(sentence).box == read::Box::open) return false;
  // A hedge may stand in a sentence of its own: "Root cause: the cache. Not confirmed."
  return std::ranges::none_of(sentences_of(note, sentence.block), [&](const read::Sentence& each) {
    return each.has("guess_label"_cue) || (&each == &sentence && is_guess(note, each));
  });
}

bool names_cause(const read::Sentence& sentence) {
  if (opens_with_label(sentence, "cause_label"_cue)) return true;
  const read::CueMatch* const said = sentence.find("cause_said"_cue);
  if (said == nullptr) return false;
  const read::Token& token = sentence.tokens[said->first];
  return !token.negated && !token.quoted && !token.stance.hedged;
}

Warning unbacked(const std::string& path, const read::Note& note, const read::Sentence& sentence,
                 std::string_view what) {
  return {"unbacked", path, note.lines.line_of(sentence.span.begin),
          fmt::format("a {} is stated with nothing behind it: \"{}\"", what, excerpt(note, sentence)),
          "name the commit, test, file or output that shows it, or call it a hypothesis"};
}

// The first statement of a section on a cause speaks for the section, and all of it may back that.
const read::Sentence* unbacked_section(const read::Note& note, size_t label, BackingFinder& backing) {
  if (!is_label(note, label, "cause_label"_cue)) return nullptr;
  const read::Sentence& title = *note.last_sentence(label);
  if (title.find("cause_label"_cue)->first > first_word(title) + 1) return nullptr;
  const read::Sentence* first = opens_with_label(title, "cause_label"_cue) ? &title : nullptr;
  for (size_t block = label, end = block_after(note, label); block < end; ++block) {
    for (const read::Sentence& sentence : sentences_of(note, block)) {
      if (!is_stated_as_fact(note, sentence)) return nullptr;
      if (first == nullptr && block > label && is_statement(note, block)) first = &sentence;
    }
  }
  return first != nullptr && backing.of(note, label, *first).empty() ? first : nullptr;
}

void add_unbacked_causes(const std::string& path, const read::Note& note, BackingFinder& backing,
                         std::vector<Warning>& warnings) {
  for (size_t block = 0; block < note.blocks.size(); ++block) {
    if (const read::Sentence* const first = unbacked_section(note, block, backing)) {
      warnings.push_back(unbacked(path, note, *first, "root cause"));
    }
    if (!is_statement(note, block) || label_over(note, block, "cause_label"_cue)) continue;
    const auto sentences = sentences_of(note, block);
    const auto cause = std::ranges::find_if(sentences, names_cause);
    if (cause != sentences.end() && is_stated_as_fact(note, *cause) &&
        backing.of(note, block, *cause).empty()) {
      warnings.push_back(unbacked(path, note, *cause, "root cause"));
    }
  }
}

void add_unbacked_lessons(const std::string& path, const read::Note& note, BackingFinder& backing,
                          std::vector<Warning>& warnings) {
  std::map<std::optional<size_t>, std::vector<const read::Sentence*>> by_section;
  for (const Lasting& lesson : lasting_content(note)) {
    if (lesson.type != Lasting::Type::lesson || lesson.slot) continue;
    // Tips and warnings are practical advice. Only what is called a lesson passes for a finding.
    const auto section = label_over(note, lesson.block, "finding"_cue);
    if ((section || opens_with_label(*lesson.sentence, "finding"_cue)) &&
        is_stated_as_fact(note, *lesson.sentence) &&
        backing.of(note, lesson.block, *lesson.sentence).empty()) {
      by_section[section].push_back(lesson.sentence);
    }
  }
  for (const auto& [section, lessons] : by_section) {
    const bool are_many = section && lessons.size() > 3;
    for (const read::Sentence* const lesson : lessons) {
      warnings.push_back(unbacked(path, note, *lesson, "lesson"));
      if (!are_many) continue;
      warnings.back().message =
          fmt::format("{} lessons are stated with nothing behind them, beginning with \"{}\"", lessons.size(),
                      excerpt(note, *lesson));
      break;
    }
  }
}

std::optional<read::Note> earlier_version(const workspace::Workspace& workspace, const std::string& path,
                                          const read::Note& note) {
  workspace::SavedVersions versions(*workspace.repository, workspace.now->commit(), path);
  for (size_t index = 0; index < 2; ++index) {
    const auto version = versions.at(index);
    const std::string* const bytes = version ? workspace.repository->blob(version->revision.blob) : nullptr;
    if (bytes == nullptr) break;
    if (split_lines(read::note_text(*bytes)) == split_lines(note.text)) continue;
    if (auto parsed = read::parse(*bytes, path)) return std::move(*parsed);
    break;
  }
  return std::nullopt;
}

// The sentences of a note, found by any of their stems.
class SentenceIndex {
 public:
  explicit SentenceIndex(const read::Note& note) : note_(&note) {
    for (size_t i = 0; i < note.sentences.size(); ++i) {
      gists_.push_back(gist_of(note.sentences[i], note.language));
      for (const std::string& stem : gists_.back()) by_stem_[stem].push_back(i);
    }
  }

  std::vector<const read::Sentence*> saying(const Gist& gist) const {
    constexpr size_t too_common = 64;
    constexpr double least_repeated = 0.7;   // of the gist's stems
    constexpr double least_familiar = 0.45;  // of the sentence's
    std::set<size_t> candidates;
    for (const std::string& stem : gist) {
      const auto found = by_stem_.find(stem);
      if (found == by_stem_.end() || found->second.size() > too_common) continue;
      candidates.insert(found->second.begin(), found->second.end());
    }
    std::vector<const read::Sentence*> same;
    for (const size_t i : candidates) {
      if (coverage(gist, gists_[i]) >= least_repeated && coverage(gists_[i], gist) >= least_familiar)
        same.push_back(&note_->sentences[i]);
    }
    return same;
  }

 private:
  const read::Note* note_;
  std::vector<Gist> gists_;
  std::map<std::string, std::vector<size_t>> by_stem_;
};

bool promotes(const read::Note& earlier, const read::Sentence& guess, const read::Note& note,
              const read::Sentence& fact, BackingFinder& backing) {
  if (!is_stated_as_fact(note, fact) || !is_statement(note, fact.block)) return false;
  // A guess that has become a task, finished work or a denial is not being passed off as a finding.
  if (!names_cause(fact) && (fact.stance.hedged || fact.stance.work != read::Work::none)) return false;
  if (fact.has("ruled_out"_cue) || (is_negative(fact) && !is_negative(guess))) return false;
  return std::ranges::includes(backing.of(earlier, guess.block, guess), backing.of(note, fact.block, fact));
}

void add_promoted(const read::Note& earlier, const std::string& path, const read::Note& note,
                  BackingFinder& backing, std::vector<Warning>& warnings) {
  std::optional<SentenceIndex> now;
  std::optional<SentenceIndex> then;
  for (const read::Sentence& guess : earlier.sentences) {
    if (guess.stance.example || guess.stance.superseded || !is_guess(earlier, guess)) continue;
    const Gist gist = gist_of(guess, earlier.language);
    if (gist.size() < 2 || !is_statement(earlier, guess.block)) continue;
    if (!now || !then) {
      now.emplace(note);
      then.emplace(earlier);
    }
    const auto was_fact = [&](const read::Sentence* same) { return is_stated_as_fact(earlier, *same); };
    if (std::ranges::any_of(then->saying(gist), was_fact)) continue;
    for (const read::Sentence* const fact : now->saying(gist)) {
      if (!promotes(earlier, guess, note, *fact, backing)) continue;
      warnings.push_back(
          {"promoted", path, note.lines.line_of(fact->span.begin),
           fmt::format("a guess became a fact with no new evidence; the last version said \"{}\"",
                       excerpt(earlier, guess)),
           "add what confirmed it, or word it as a guess again"});
    }
  }
}

}  // namespace

std::vector<Warning> weak_beliefs(const workspace::Workspace& workspace, const std::string& path,
                                  const read::Note& note) {
  std::vector<Warning> warnings;
  BackingFinder backing(workspace, path);
  if (const auto earlier = earlier_version(workspace, path, note))
    add_promoted(*earlier, path, note, backing, warnings);
  add_unbacked_causes(path, note, backing, warnings);
  add_unbacked_lessons(path, note, backing, warnings);
  // One warning a line; `promoted` says more, and stands first.
  std::ranges::stable_sort(warnings, {}, &Warning::line);
  warnings.erase(
      std::unique(warnings.begin(), warnings.end(),
                  [](const Warning& left, const Warning& right) { return left.line == right.line; }),
      warnings.end());
  return warnings;
}

std::vector<Warning> belief_warnings(const workspace::Workspace& workspace, const check::NoteReport& note) {
  return weak_beliefs(workspace, note.path, note.note);
}

}  // namespace carry::upkeep
