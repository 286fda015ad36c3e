#include "carry/observe/answers.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "carry/base/text.hpp"
#include "carry/observe/json.hpp"
#include "carry/text/credentials.hpp"

namespace carry::observe {
namespace {

constexpr std::array<std::string_view, 3> judgement_names = {"holds", "stale", "unknown"};
/// More than one, since an answer may be about another branch or a later commit than is checked.
constexpr size_t most_kept_per_statement = 8;

// Three levels of sixteen keep every folder small up to a million statements.
std::string file_about(const std::string& statement) {
  return fmt::format("answers/{}/{}/{}/{}.json", statement.at(0), statement.at(1), statement.at(2),
                     statement);
}

Json hash_or_null(const git::Oid& id) {
  return id ? Json(id.hex()) : Json();
}

Json answer_json(const Answer& answer) {
  Json commits = Json::array();
  for (const git::Oid& commit : answer.cited_commits) commits.push_back(commit.hex());
  return {{"verdict", name_of(answer.judgement)}, {"why", answer.why},
          {"commits", std::move(commits)},        {"paths", answer.cited_paths},
          {"head", hash_or_null(answer.head)},    {"written", hash_or_null(answer.written)},
          {"evidence", answer.evidence_seen},     {"time", answer.time}};
}

std::optional<Answer> answer_in(const Json& entry, const std::string& statement) {
  const auto judgement = judgement_named(text_field(entry, "verdict"));
  if (!judgement) return std::nullopt;
  Answer answer{.statement = statement,
                .judgement = *judgement,
                .why = text_field(entry, "why"),
                .cited_paths = texts_field(entry, "paths"),
                .head = git::Oid::parse(text_field(entry, "head")).value_or(git::Oid{}),
                .written = git::Oid::parse(text_field(entry, "written")).value_or(git::Oid{}),
                .evidence_seen = texts_field(entry, "evidence"),
                .time = number_field(entry, "time").value_or(0)};
  for (const std::string& hash : texts_field(entry, "commits")) {
    if (const auto commit = git::Oid::parse(hash)) answer.cited_commits.push_back(*commit);
  }
  const bool has_citation = !answer.cited_commits.empty() || !answer.cited_paths.empty();
  if (answer.cited_commits.size() + answer.cited_paths.size() > most_citations ||
      (judgement == Judgement::stale && !has_citation)) {
    return std::nullopt;
  }
  return answer;
}

void add_answers(Record& record, Record::Part part, const std::string& statement, std::vector<Answer>& all) {
  for (const std::string* text : record.read(part, file_about(statement))) {
    const Json file = parse_json(*text).value_or(Json());
    size_t entries = 0;
    for (const Json& entry : field(file, "answers")) {
      if (++entries > most_kept_per_statement) break;
      auto answer = answer_in(entry, statement);
      if (answer && std::ranges::find(all, *answer) == all.end()) all.push_back(std::move(*answer));
    }
  }
  // Of two clones' answers from the same second, the one that flags comes first.
  std::ranges::stable_sort(all, std::greater{}, [](const Answer& answer) {
    return std::pair(answer.time, answer.judgement == Judgement::stale);
  });
}

}  // namespace

std::string_view name_of(Judgement judgement) {
  return judgement_names.at(static_cast<size_t>(judgement));
}

std::optional<Judgement> judgement_named(std::string_view name) {
  const auto* const found = std::ranges::find(judgement_names, name);
  if (found == judgement_names.end()) return std::nullopt;
  return static_cast<Judgement>(found - judgement_names.begin());
}

std::string cleaned_remark(std::string_view words) {
  constexpr size_t longest = 400;
  // Control codes go first, since one could split a credential and so hide it.
  return shortened(without_credentials(trim(printable(words))), longest);
}

std::string statement_key(std::string_view note_path, std::string_view words) {
  // Wrapping a line anew changes no word.
  std::string unspaced(words);
  std::erase_if(unspaced, is_space);
  std::string key = fmt::format("{:016x}", stable_hash(fmt::format("{}\n{}", note_path, unspaced)));
  // The hash's low digits are its best mixed, and the first digits choose the folder.
  std::ranges::reverse(key);
  return key;
}

std::vector<Answer> answers_about(Record& record, const std::string& statement) {
  std::vector<Answer> all;
  for (const auto part : {Record::Part::shared, Record::Part::local})
    add_answers(record, part, statement, all);
  return all;
}

Result<> store_answers(Record& record, Record::Part part, const std::vector<Answer>& answers) {
  return record.write(part, "Record " + counted(answers.size(), "answer"), [&] {
    git::DataFiles files;
    for (Answer answer : answers) {
      const auto known = answers_about(record, answer.statement);
      if (!known.empty()) answer.time = std::max(answer.time, known.front().time + 1);
      // Only this part's answers are carried on, so that no local one reaches the shared part.
      std::vector<Answer> kept = {answer};
      add_answers(record, part, answer.statement, kept);
      kept.resize(std::min(kept.size(), most_kept_per_statement));
      Json entries = Json::array();
      for (const Answer& entry : kept) entries.push_back(answer_json(entry));
      files[file_about(answer.statement)] = record_file({{"answers", std::move(entries)}});
    }
    return files;
  });
}

}  // namespace carry::observe
