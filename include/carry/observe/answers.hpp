#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/observe/record.hpp"

namespace carry::observe {

enum class Judgement { holds, stale, unknown };

std::string_view name_of(Judgement judgement);
std::optional<Judgement> judgement_named(std::string_view name);

/// A reader's judgement of a statement, with the state that it was made in.
struct Answer {
  std::string statement;  ///< From `statement_key`.
  Judgement judgement = Judgement::unknown;
  std::string why;
  std::vector<git::Oid> cited_commits;
  std::vector<std::string> cited_paths;
  git::Oid head;                           ///< No object on an unborn branch.
  git::Oid written;                        ///< The commit that wrote the statement, if one had.
  std::vector<std::string> evidence_seen;  ///< A digest of each piece of evidence that the reader had.
  int64_t time = 0;

  bool operator==(const Answer&) const = default;
};

inline constexpr size_t most_citations = 16;

/// A reader's words as they may be kept and shown: one short line, without credentials or control codes.
std::string cleaned_remark(std::string_view words);

/// Names a statement by its note and its words, which the record itself does not hold.
std::string statement_key(std::string_view note_path, std::string_view words);

/// The latest few answers about a statement, of this clone and all that were fetched; newest first.
std::vector<Answer> answers_about(Record& record, const std::string& statement);

/// Each becomes the newest about its statement, whatever another clone's clock said.
Result<> store_answers(Record& record, Record::Part part, const std::vector<Answer>& answers);

}  // namespace carry::observe
