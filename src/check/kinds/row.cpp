// "Decision D-9 is still open in `data/decisions.csv`": the status in one row of a register.
#include <fmt/format.h>

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/check/kind.hpp"
#include "carry/check/paths.hpp"
#include "carry/git/history.hpp"
#include "carry/project/table.hpp"
#include "carry/read/git_words.hpp"
#include "carry/text/file_types.hpp"
#include "carry/text/words.hpp"

namespace carry::check::row_kind {
namespace {

struct RowClaim : Claim {
  std::string id;
  std::string path;
  std::string status;  // empty where the note only waits for the row
};

// "D-9", "ADR-12", "Q3".
bool is_row_id(std::string_view text) {
  const size_t digits = text.find_first_of("0123456789");
  const auto is_of_prefix = [](char c) { return is_upper(c) || c == '-'; };
  return digits != std::string_view::npos && is_upper(text.front()) &&
         std::ranges::all_of(text.substr(0, digits), is_of_prefix) && all_digits(text.substr(digits));
}

// The status that follows the id, or the list that the id is in: "D-9 and D-10 are still open".
const read::CueMatch* status_after(const read::Sentence& sentence, size_t id) {
  const auto& tokens = sentence.tokens;
  for (size_t i = read::past_brackets(sentence, id + 1);
       i < tokens.size() && tokens[i].clause == tokens[id].clause; i = read::past_brackets(sentence, i + 1)) {
    for (const Cue cue : {"row_open"_cue, "row_closed"_cue}) {
      if (const auto* const match = sentence.starting_at(cue, i))
        return tokens[i].negated || sentence.ending_before("git_to_be"_cue, i) != nullptr ? nullptr : match;
    }
    const bool is_between = is_row_id(tokens[i].text) || read::read_path(tokens[i]) ||
                            is_one_of(tokens[i].folded, ", : and in marked as listed") ||
                            sentence.covers("git_state_lead"_cue, i) || sentence.covers("git_present"_cue, i);
    if (!is_between) break;
  }
  return nullptr;
}

void recognise(const read::Note& note, size_t index, std::vector<RowClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  if (!sentence.has("row_open"_cue) && !sentence.has("row_closed"_cue) && !sentence.has("row_awaited"_cue))
    return;
  std::vector<std::string> paths;
  for (const read::Token& token : sentence.tokens) {
    const auto path = read::read_path(token);
    if (path && !path->is_glob && (project::is_data_file(path->path) || is_document(path->path)))
      paths.push_back(path->path);
  }
  if (paths.size() != 1 || read::is_fenced(note, sentence)) return;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const read::Token& token = sentence.tokens[i];
    if (!is_row_id(token.text) || !read::is_asserted(token) || token.negated ||
        read::is_conditional(sentence, i))
      continue;
    const read::CueMatch* const status = status_after(sentence, i);
    if (status == nullptr && sentence.find_in_clause("row_awaited"_cue, token.clause) == nullptr) continue;
    claims.push_back({{token.span, index, i},
                      token.text,
                      paths.front(),
                      status != nullptr ? folded(note.text_of(read::span_of(sentence, *status))) : ""});
  }
}

std::vector<std::string> statuses_in_data(const std::string& id, const std::string& path,
                                          std::string_view bytes) {
  std::vector<std::string> statuses;
  for (const project::Table& table :
       project::read_tables(path, bytes).value_or(std::vector<project::Table>())) {
    const auto column = std::ranges::find_if(table.columns, [](const auto& named) {
      return word_has("row_status_column"_cue, named.first, "en");
    });
    if (column == table.columns.end()) continue;
    for (const auto& [name, cells] : table.columns) {
      // The ids' own column has another value in each row, unlike one such as "supersedes".
      const auto rows = cells.size() == table.rows ? cells.find(project::cell_key(id)) : cells.end();
      if (rows == cells.end()) continue;
      for (const auto& [status, having] : column->second) {
        if (std::ranges::find_first_of(having, rows->second) != having.end()) statuses.push_back(status);
      }
    }
  }
  return statuses;
}

std::vector<std::string> statuses_in_document(const std::string& id, const std::string& path,
                                              std::string_view bytes) {
  std::vector<std::string> statuses;
  const read::Note document = read::parse(bytes, path).value_or(read::Note{});
  for (const read::Sentence& row : document.sentences) {
    if (document.block_of(row).type != read::Block::Type::row || row.tokens.empty() ||
        row.tokens.front().text != id)
      continue;
    std::vector<std::string> words;
    for (const read::Token& token : row.tokens) {
      if (token.type != read::Token::Type::mark && document.column_has(row, token, "row_status_column"_cue))
        words.push_back(token.folded);
    }
    if (!words.empty()) statuses.push_back(join(words, " "));
  }
  return statuses;
}

// Nothing unless exactly one row has the id.
std::optional<std::string> status_of(const std::string& id, const std::string& path, git::Snapshot* files) {
  const std::string* const bytes = files != nullptr ? files->read(path) : nullptr;
  if (bytes == nullptr) return std::nullopt;
  const auto statuses = project::is_data_file(path) ? statuses_in_data(id, path, *bytes)
                                                    : statuses_in_document(id, path, *bytes);
  return statuses.size() == 1 ? std::optional(statuses.front()) : std::nullopt;
}

bool starts_with_cue(const std::string& status, Cue cue) {
  return read::read_sentence(status).starting_at(cue, 0) != nullptr;
}

std::optional<Finding> check(const RowClaim& claim, const Then& then, Context& context) {
  constexpr size_t longest_status = 60;
  const Located file = locate(claim.path, context.now, context);
  const auto now = file ? status_of(claim.id, file.path, &context.now) : std::nullopt;
  if (!now) return std::nullopt;
  const std::string message =
      fmt::format("{} is {} in {}", claim.id, shortened(*now, longest_status), file.path);
  const bool says_open = claim.status.empty() || starts_with_cue(claim.status, "row_open"_cue);
  const bool is_open = starts_with_cue(*now, "row_open"_cue);
  if (says_open ? is_open : now->starts_with(claim.status)) return finding(Verdict::holds, "status", message);
  const auto before = status_of(claim.id, file.path, context.files(then));
  const bool was_so =
      before && (says_open ? starts_with_cue(*before, "row_open"_cue) : before->starts_with(claim.status));
  // "In progress" may or may not be open, and "decided" is as true of "accepted" as of "rejected".
  const bool is_opposite = says_open ? starts_with_cue(*now, "row_closed"_cue) : is_open;
  if (!is_opposite && !was_so) return finding(Verdict::unknown, "other-status", message);
  const bool is_proof = is_opposite && !claim.status.empty();
  Finding found = finding(!is_proof ? Verdict::suspect
                          : was_so  ? Verdict::stale
                                    : Verdict::wrong,
                          "status", message);
  const auto changes =
      was_so ? git::commits_touching(context.repository, then.commit, context.now.commit(), file.path)
             : std::vector<const git::Commit*>();
  if (!was_so && context.now.blob(file.path)) {
    found.evidence.push_back({.path = file.path, .summary = "the row of " + claim.id});
    found.verify = {"git", "grep", "--fixed-strings", claim.id, "--", file.path};
  } else {
    cite(found, changes.empty() || !context.now.blob(file.path) ? nullptr : changes.front(), file.path);
  }
  return found;
}

class RowChecker : public CheckerOf<RowClaim> {
 public:
  using CheckerOf::CheckerOf;

  // The row itself says more than a guess that the item "looks done".
  void revise(std::vector<Checked>& checked) override {
    std::erase_if(checked, [&](const Checked& other) {
      return other.traits().is_task && other.finding.verdict == Verdict::suspect && other.claim.sentence &&
             std::ranges::find(settled_, *other.claim.sentence) != settled_.end();
    });
  }

 private:
  void recognise(size_t sentence, std::vector<RowClaim>& claims) override {
    row_kind::recognise(context().note, sentence, claims);
  }

  std::optional<Finding> check(const RowClaim& claim, const Then& then) override {
    auto found = row_kind::check(claim, then, context());
    if (found && found->verdict != Verdict::unknown && claim.sentence) settled_.push_back(*claim.sentence);
    return found;
  }

  std::vector<size_t> settled_;  // sentences
};

}  // namespace

Kind describe() {
  return {.name = "row", .start = with_checker<RowChecker>};
}

}  // namespace carry::check::row_kind
