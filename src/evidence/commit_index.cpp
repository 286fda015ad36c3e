#include "carry/evidence/commit_index.hpp"

#include <algorithm>
#include <cmath>

#include "carry/base/path.hpp"
#include "carry/git/history.hpp"
#include "carry/git/message.hpp"
#include "carry/text/file_types.hpp"

namespace carry::evidence {
namespace {

constexpr size_t longest_subject = 300;
constexpr size_t longest_body = 3000;
constexpr size_t subjects_for_rarity = 100;

// The subject up to where it turns to what comes next: "Add the parser; next is the index".
size_t end_of_report(const read::Sentence& subject) {
  const read::CueMatch* const turn = subject.find("announces"_cue, 1);
  return turn != nullptr ? turn->first : subject.tokens.size();
}

// Past "feat(scope):".
size_t start_of_summary(const read::Sentence& subject) {
  for (size_t i = 1; i < std::min<size_t>(subject.tokens.size(), 8); ++i) {
    if (subject.tokens[i].text == ":") return i + 1;
  }
  return 0;
}

std::vector<Terms> parts_of(const read::Sentence& subject, size_t end, Vocabulary& vocabulary) {
  std::vector<Terms> parts(1);
  for (size_t i = std::min(start_of_summary(subject), end); i < end; ++i) {
    const read::Token& token = subject.tokens[i];
    if (is_one_of(token.text, ", ; + — – - & ( ) 、 ，") || subject.covers("list_joiner"_cue, i))
      parts.emplace_back();
    vocabulary.add_terms(token.text, parts.back());
  }
  for (Terms& part : parts) part = sorted_set(std::move(part));
  return parts;
}

// A body's lines that tell what was done, not what is left.
void add_body_terms(std::string_view body, Vocabulary& vocabulary, Terms& terms) {
  for (const auto line : split_lines(body.substr(0, longest_body))) {
    const std::string start = ascii_lower(trim(line).substr(0, 16));
    if (start.starts_with("next") || start.starts_with("todo") || start.starts_with("remaining")) break;
    if (!contains(start, "-by:")) vocabulary.add_terms(line, terms);
  }
}

// "Fixes OPS-12". Issue numbers follow the forges' own rules.
void add_closed_ids(std::string_view body, std::vector<WorkId>& ids) {
  for (const auto line : split_lines(body.substr(0, longest_body))) {
    const std::string verb = ascii_lower(trim(line).substr(0, 5));
    if (!is_one_of(verb, "close fixes fixed resol")) continue;
    const read::Sentence sentence = read::read_sentence(line.substr(0, longest_subject));
    for (WorkId& id : ids_in(sentence)) {
      if (id.token <= 2 && !id.is_local && !id.is_staged && id.family != "#") ids.push_back(std::move(id));
    }
  }
}

// "Part 1 of 3", "step 2/5", "(1/4)" or a bare "part 1"; but not "part 2 of 2".
bool is_early_portion(const read::Sentence& sentence) {
  constexpr int most_portions = 20;
  const auto& tokens = sentence.tokens;
  const auto number = [](std::string_view text) {
    return all_digits(text) && text.size() <= 2 ? std::stoi(std::string(text)) : 0;
  };
  for (size_t i = 1; i < tokens.size(); ++i) {
    const auto halves = split(tokens[i].text, '/');
    const int portion = halves.empty() ? 0 : number(halves[0]);
    const bool has_of = i + 2 < tokens.size() && sentence.starting_at("of_total"_cue, i + 1) != nullptr;
    const int total = halves.size() == 2 ? number(halves[1]) : has_of ? number(tokens[i + 2].text) : 0;
    const size_t next = i + (has_of ? 3 : 1);
    const bool is_bracketed =
        is_one_of(tokens[i - 1].text, "( [") && next < tokens.size() && is_one_of(tokens[next].text, ") ]");
    if (portion == 0 || total > most_portions) continue;
    if (total > portion && (is_bracketed || sentence.covers("portion"_cue, i - 1))) return true;
    if (total == 0 && portion == 1 && tokens[i - 1].folded == "part") return true;
  }
  return false;
}

bool says_unfinished(const read::Sentence& sentence, size_t end) {
  const read::CueMatch* const aside = sentence.find("unfinished_aside"_cue, 0, end);
  // "Partial refunds" and "Fix the WIP limit" are about something else, so these words must stand apart.
  const auto is_edge = [&](size_t at) {
    return at >= sentence.tokens.size() || sentence.tokens[at].type == read::Token::Type::mark;
  };
  return is_early_portion(sentence) || sentence.find("unfinished"_cue, 0, end) != nullptr ||
         (aside != nullptr && is_edge(aside->first - 1) && is_edge(aside->last)) ||
         sentence.starting_at("starts_work"_cue, start_of_summary(sentence)) != nullptr ||
         sentence.starting_at("starts_work"_cue, 0) != nullptr;
}

// "This is not fixed yet." counts. "The exporter is not fixed yet" counts only if the subject is the
// exporter.
bool body_says_unfinished(std::string_view body, const Terms& subject_set, Vocabulary& vocabulary) {
  constexpr size_t longest_remark = 80;
  constexpr size_t most_lines = 4;
  const auto lines = split_lines(body.substr(0, longest_body));
  for (size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
    for (const auto remark : split(lines[i], '.')) {
      if (remark.size() > longest_remark || trim(remark).empty()) continue;
      const read::Sentence sentence = read::read_sentence(remark, vocabulary.language());
      if (!is_early_portion(sentence) && !sentence.has("unfinished"_cue)) continue;
      Terms topic;
      for (size_t at = 0;
           at < sentence.tokens.size() && sentence.tokens[at].clause == sentence.tokens[0].clause; ++at) {
        if (!sentence.covers("unfinished"_cue, at) && !sentence.covers("portion"_cue, at))
          vocabulary.add_terms(sentence.tokens[at].text, topic);
      }
      if (std::ranges::all_of(
              topic, [&](Term term) { return set_has(subject_set, term) || vocabulary.is_common(term); }))
        return true;
    }
  }
  return false;
}

}  // namespace

bool is_paperwork(std::string_view path) {
  if (contains(path, "CMakeLists") || (path.ends_with(".txt") && contains(path, "requirements")))
    return false;
  return is_document(path) || path.starts_with(".planning/") || path.starts_with(".beads/") ||
         path.starts_with(".taskmaster/");
}

Terms name_terms(std::string_view path, Vocabulary& vocabulary) {
  Terms terms = vocabulary.terms_of(file_stem(path));
  vocabulary.add_terms(file_name(folder_of(path)), terms);
  return sorted_set(std::move(terms));
}

CommitIndex::CommitIndex(const Sources& sources) : sources_(&sources), vocabulary_(sources.note.language) {}

const IndexedCommit& CommitIndex::entry(const git::Commit& commit) {
  const auto [slot, is_new] = entries_.try_emplace(commit.id);
  IndexedCommit& entry = slot->second;
  if (!is_new) return entry;
  const std::string text = shortened(commit.subject, longest_subject);
  const read::Sentence subject = read::read_sentence(text, vocabulary_.language());
  const size_t end = end_of_report(subject);
  entry.commit = &commit;
  entry.subject = vocabulary_.terms_of(
      end < subject.tokens.size() ? text.substr(0, subject.tokens[end].span.begin) : text);
  entry.subject_set = sorted_set(entry.subject);
  entry.part_sets = parts_of(subject, end, vocabulary_);
  add_body_terms(commit.body, vocabulary_, entry.body_set);
  entry.body_set = sorted_set(std::move(entry.body_set));
  entry.ids = ids_in(subject);
  std::erase_if(entry.ids, [&](const WorkId& id) {
    return id.token >= end || subject.ending_before("id_aside"_cue, id.token) != nullptr;
  });
  add_closed_ids(commit.body, entry.ids);
  for (const std::string& number : git::closed_issues(sources_->repository, commit))
    std::ranges::move(ids_in(read::read_sentence("#" + number)), std::back_inserter(entry.ids));
  const read::CueMatch* const finished = subject.find("finishes"_cue, 0, end);
  entry.says_finished = finished != nullptr && !subject.tokens[finished->first].negated;
  // A bare "wip" names no task, and so leaves none unfinished.
  const bool names_work = !entry.subject_set.empty() || !entry.ids.empty();
  entry.says_unfinished = names_work && (says_unfinished(subject, end) ||
                                         body_says_unfinished(commit.body, entry.subject_set, vocabulary_));
  entry.says_planned = subject.starting_at("only_plans"_cue, 0) != nullptr ||
                       subject.starting_at("only_plans"_cue, start_of_summary(subject)) != nullptr ||
                       subject.has("placeholder_work"_cue);
  return entry;
}

const Window& CommitIndex::window(const Then& then) {
  const auto [slot, is_new] = windows_.try_emplace({then.commit, then.committed});
  Window& window = slot->second;
  if (!is_new) return window;
  for (const git::Commit* commit : sources_->since(then)) {
    if (sources_->repository.deadline().passed()) break;
    window.entries.push_back(&entry(*commit));
  }
  if (const git::Commit* own = then.committed ? sources_->repository.commit(then.commit) : nullptr) {
    window.own = window.entries.emplace_back(&entry(*own));
  }
  // Oldest first, since what follows a note soonest most likely answers it.
  for (auto each = window.entries.rbegin(); each != window.entries.rend(); ++each) {
    for (const WorkId& id : (*each)->ids) {
      auto& listed = window.by_family[id.family];
      if (listed.empty() || listed.back() != *each) listed.push_back(*each);
    }
  }
  return window;
}

const CommitEffects& CommitIndex::effects(const git::Commit& commit) {
  constexpr size_t most_named_files = 40;

  const auto [slot, is_new] = effects_.try_emplace(commit.id);
  CommitEffects& did = slot->second;
  if (!is_new) return did;
  const auto& changes = sources_->repository.changes(commit.id);
  for (const git::Change& change : changes) {
    if (sources_->is_note(change.path)) continue;
    const bool is_text = is_paperwork(change.path);
    (is_text ? did.changes_documents : did.changes_code) = true;
    did.changes_tests = did.changes_tests || is_test_file(change.path);
    if (!is_text && changes.size() <= most_named_files)
      vocabulary_.add_terms(change.path.substr(0, change.path.rfind('.')), did.file_set);
  }
  did.file_set = sorted_set(std::move(did.file_set));
  did.is_undone = git::is_revert(commit) || commit.subject.starts_with("revert:") ||
                  commit.subject.starts_with("revert(") ||
                  git::revert_of(sources_->repository, commit, sources_->now.commit()) != nullptr;
  return did;
}

void CommitIndex::count_uses() {
  subjects_ = 0;
  const git::Oid tip = sources_->now.commit();
  const git::Commit* commit = tip ? sources_->repository.commit(tip) : nullptr;
  for (; commit != nullptr && *subjects_ < subjects_for_rarity; ++*subjects_) {
    for (const Term term : sorted_set(vocabulary_.terms_of(commit->subject.substr(0, longest_subject))))
      ++subject_uses_[term];
    commit = commit->parents.empty() ? nullptr : sources_->repository.commit(commit->parents.back());
  }
  for (const read::Block& block : sources_->note.blocks) {
    for (const Term term : sorted_set(vocabulary_.terms_of(sources_->note.text_of(block.span))))
      ++note_uses_[term];
  }
}

double CommitIndex::rarity(Term term) {
  constexpr size_t imagined_texts = 20;
  constexpr double worth_of_note_uses = 0.5;
  constexpr double worth_of_common_word = 0.45;
  constexpr double halving_commonness = 0.125;
  if (!subjects_) count_uses();
  const auto share = [](size_t uses, size_t of) {
    return static_cast<double>(uses - std::min<size_t>(uses, 1)) / static_cast<double>(of + imagined_texts);
  };
  const double commonness = share(subject_uses_[term], *subjects_) +
                            worth_of_note_uses * share(note_uses_[term], sources_->note.blocks.size());
  return (vocabulary_.is_common(term) ? worth_of_common_word : 1) / (1 + commonness / halving_commonness);
}

}  // namespace carry::evidence
