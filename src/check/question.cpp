// How a note's statements become questions.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "carry/rank/model.hpp"
#include "carry/text/credentials.hpp"
#include "check/answers.hpp"
#include "check/ranking.hpp"

namespace carry::check {
namespace {

constexpr size_t most_commits_cited = 3;

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const auto part : split_lines(text)) line.append(line.empty() ? "" : " ").append(trim(part));
  return printable(without_credentials(line));
}

// A sentence's span leaves out the marks of emphasis and code at its ends, though it has their partners.
Span with_marks(Span span, std::string_view text) {
  const auto is_mark = [](char c) { return c == '*' || c == '`'; };
  while (span.begin > 0 && is_mark(text[span.begin - 1])) --span.begin;
  while (span.end < text.size() && is_mark(text[span.end])) ++span.end;
  return span;
}

std::string words_of(const evidence::Statement& statement, const read::Note& note) {
  const read::Block& block = note.block_of(note.sentences[statement.first_sentence]);
  const bool has_box = block.box != read::Box::none && statement.first_sentence == block.first_sentence;
  const std::string words = on_one_line(note.text_of(with_marks(statement.span, note.text)));
  return !has_box ? words : fmt::format("[{}] {}", block.box == read::Box::ticked ? 'x' : ' ', words);
}

std::vector<std::string> titles_above(const evidence::Statement& statement, const read::Note& note) {
  constexpr size_t most_titles = 6;
  constexpr size_t longest_title = 500;
  std::vector<std::string> titles;
  const auto add = [&](const read::Sentence* title) {
    if (title != nullptr)
      titles.insert(titles.begin(),
                    on_one_line(note.text_of(with_marks(title->span, note.text)).substr(0, longest_title)));
  };
  const read::Block* block = &note.block_of(note.sentences[statement.first_sentence]);
  if (block->type == read::Block::Type::item && statement.first_sentence != block->first_sentence)
    add(&note.sentences[block->first_sentence]);
  add(note.first_sentence(block->header));
  while (titles.size() < most_titles) {
    const auto above = block->parent ? block->parent : block->heading;
    if (!above) break;
    block = &note.blocks[*above];
    add(block->type == read::Block::Type::paragraph ? note.last_sentence(above) : note.first_sentence(above));
  }
  return titles;
}

// Letters only, so that it cannot be taken for a commit or a line number.
std::string id_for(std::string key) {
  constexpr std::string_view letters = "bcdfghjkmnpqrstvwxz";
  constexpr size_t length = 8;
  std::erase_if(key, is_space);
  std::string id;
  for (uint64_t hash = stable_hash(key); id.size() < length; hash /= letters.size())
    id += letters[hash % letters.size()];
  return id;
}

// Statements with the same words are told apart by their headings, and only then by their order.
void give_ids(std::vector<Question>& questions) {
  std::map<std::string, size_t> uses;
  for (Question& question : questions) ++uses[question.id = id_for(question.path + '|' + question.text)];
  std::map<std::string, size_t> repeats;
  for (Question& question : questions) {
    if (uses[question.id] == 1) continue;
    const std::string key = question.id + join(question.headings, "|");
    question.id = id_for(fmt::format("{}|{}", key, repeats[key]++));
  }
}

bool has_verdict(const std::vector<Checked*>& claims, bool (*is_wanted)(Verdict)) {
  return std::ranges::any_of(claims, [&](const Checked* each) { return is_wanted(each->finding.verdict); });
}

bool is_settled(const std::vector<Checked*>& claims) {
  return has_verdict(claims, is_proven) ||
         (!claims.empty() && !has_verdict(claims, [](Verdict each) { return each != Verdict::holds; }));
}

bool rests_on(const Checked& checked, const std::set<std::string>& ids) {
  return ids.contains(checked.id) ||
         std::ranges::any_of(checked.depends_on, [&](const std::string& id) { return ids.contains(id); });
}

void flag_statement(const std::vector<Checked*>& claims, const std::vector<evidence::Candidate>& candidates) {
  const auto own =
      std::ranges::find_if(claims, [](const Checked* each) { return each->traits().is_statement; });
  const auto later = std::ranges::find(candidates, false, &evidence::Candidate::is_own);
  // Commits mention a branch or a review whether or not it is merged, and its own kind has looked at those.
  const bool is_about_git =
      std::ranges::any_of(claims, [](const Checked* each) { return each->traits().is_git_state; });
  if (own == claims.end() || is_about_git || later == candidates.end()) return;
  Finding& found = (*own)->finding;
  found = finding(Verdict::suspect, "looks-outdated",
                  fmt::format("looks outdated by {}", describe(later->commit)));
  found.is_from_score = true;
  cite(found, later->commit);
}

}  // namespace

// What a flag cites comes first, then what a rule for tasks led to, then what the search found.
std::vector<QuestionEvidence> Ranking::evidence_for(size_t statement, const std::vector<Checked*>& claims,
                                                    const evidence::CommitShares& cited_first) {
  std::vector<QuestionEvidence> found;
  const auto add = [&](const git::Commit* commit, const std::string& path, double score) {
    const git::Oid id = commit != nullptr ? commit->id : git::Oid{};
    if (found.size() < most_commits_cited && std::ranges::count(found, id, &QuestionEvidence::commit) == 0)
      found.push_back({id, commit != nullptr ? printable(commit->subject) : describe(commit), path, score});
  };
  for (const Checked* claim : claims) {
    if (!is_flagged(claim->finding.verdict) || claim->finding.evidence.empty()) continue;
    const Evidence& cited = claim->finding.evidence.front();
    if (cited.commit || cited.uncommitted) add(context_->repository.commit(cited.commit), cited.path, 1);
  }
  const evidence::Clues& clues = clues_[statement];
  if (const auto& lead = clues.lead(); lead && found.empty() && clues[rank::Feature::has_change_to_cite] > 0)
    add(lead->commit, lead->path, 1);
  for (const evidence::Candidate& candidate : best_to_show(retrieval_.candidates(statement), cited_first)) {
    const bool is_uncommitted = candidate.commit == nullptr;
    add(candidate.commit,
        is_uncommitted ? std::string(retrieval_.best_lines(statement, nullptr).front().path()) : "",
        candidate.score);
  }
  return found;
}

void Ranking::add_questions(NoteReport& report) {
  weigh(report.claims);
  std::vector<std::vector<Checked*>> claims_in(statements_.size() + 1);
  for (Checked& checked : report.claims)
    claims_in[statement_at(checked.claim.span.begin)].push_back(&checked);
  std::set<std::string> from_score;
  for (const Checked& checked : report.claims) {
    if (checked.finding.is_from_score) from_score.insert(checked.id);
  }
  const read::Note& note = report.note;
  for (size_t i = 0; i < statements_.size(); ++i) {
    const evidence::Statement& statement = statements_[i];
    const std::vector<Checked*>& claims = claims_in[i];
    const bool is_flagged_by_rule = std::ranges::any_of(claims, [&](const Checked* each) {
      return is_flagged(each->finding.verdict) && !rests_on(*each, from_score);
    });
    if (!statement.says_something && !is_flagged_by_rule && !clues_[i].is_task()) continue;
    const bool is_settled_now = is_settled(claims);
    rank::Features features = clues_[i];
    if (!is_settled_now && !has_verdict(claims, is_flagged) && rank::is_suspect(features))
      flag_statement(claims, retrieval_.candidates(i));
    features.raise_if(is_flagged_by_rule, rank::Feature::flagged_by_rule);
    const git::Commit* const written = context_->repository.commit(thens_[i].commit);
    report.questions.push_back(
        {.path = report.path,
         .span = statement.span,
         .sentence = statement.first_sentence,
         .line = note.lines.line_of(statement.span.begin),
         .end_line = note.lines.line_of(statement.span.end - 1),
         .text = words_of(statement, note),
         .headings = titles_above(statement, note),
         .then = thens_[i].commit,
         .then_time = written != nullptr ? written->time : 0,
         .score = rank::chance_untrue(features),
         .evidence = evidence_for(i, claims, {}),
         .standing = is_settled_now ? Question::Standing::settled : Question::Standing::open,
         .features = features.by_name()});
  }
  evidence::CommitShares cited_first;
  double all_scores = 1;
  for (const Question& question : report.questions) {
    if (!question.evidence.empty()) cited_first[question.evidence.front().commit] += question.score;
    all_scores += question.score;
  }
  for (auto& [commit, share] : cited_first) share /= all_scores;
  for (Question& question : report.questions) {
    const size_t statement = statement_at(question.span.begin);
    question.evidence = evidence_for(statement, claims_in[statement], cited_first);
  }
  give_ids(report.questions);
}

std::vector<std::string> possible_question_ids(const std::string& path, const read::Note& note) {
  std::vector<Question> questions;
  for (const evidence::Statement& statement : evidence::statements_of(note))
    questions.push_back(
        {.path = path, .text = words_of(statement, note), .headings = titles_above(statement, note)});
  give_ids(questions);
  std::vector<std::string> ids(questions.size());
  std::ranges::transform(questions, ids.begin(), &Question::id);
  return ids;
}

std::vector<const Question*> open_questions(const Report& report) {
  std::vector<const Question*> open;
  for (const NoteReport& note : report.notes) {
    for (const Question& question : note.questions) {
      if (question.standing != Question::Standing::settled) open.push_back(&question);
    }
  }
  std::ranges::stable_sort(open, {},
                           [](const Question* each) { return std::pair(each->standing, -each->score); });
  return open;
}

}  // namespace carry::check
