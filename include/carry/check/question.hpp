#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "carry/base/span.hpp"
#include "carry/git/types.hpp"

namespace carry::check {

/// A line that bears on a statement, fit to be shown: it has no credential and no control code.
struct QuotedLine {
  /// Of a message, as it is. Of a change, after "+ " or "- ". Of a file as it is now, after its number.
  std::string text;
  bool is_message = false;
  size_t order = 0;  ///< Among the lines of its message, change or file.
  double score = 0;  ///< How much of the statement it holds.
};

/// A change, or a file as it is now, that bears on a statement.
struct QuestionEvidence {
  git::Oid commit;                ///< No object for a change that is not committed, and for a file.
  std::string summary;            ///< The commit's subject.
  std::string path;               ///< The file that bears most on the statement; may be empty.
  double score = 0;               ///< How well it matches, from 0 to about 1.
  bool is_present_file = false;   ///< Only `ask` looks for these.
  std::vector<QuotedLine> lines;  ///< Only `ask` quotes them. Best first.
};

/// A statement of a note, with what a reader needs to judge whether it still holds.
struct Question {
  enum class Standing {
    open,
    deferred,  ///< A reader could not tell, so it comes after the open ones.
    settled,   ///< By a proof, an observation or a current answer.
  };

  std::string id;    ///< Short, unique in a report, and stable while the words are.
  std::string path;  ///< The note's.
  Span span;
  size_t sentence = 0;  ///< Its first.
  size_t line = 0;
  size_t end_line = 0;
  std::string text;
  std::vector<std::string> headings;       ///< What it stands under, outermost first.
  git::Oid then;                           ///< Where it was written; no object if unknown.
  int64_t then_time = 0;                   ///< That commit's time.
  double score = 0;                        ///< The chance that it no longer holds, from 0 to 1.
  std::vector<QuestionEvidence> evidence;  ///< The best few, best first.
  Standing standing = Standing::open;
  std::vector<std::pair<std::string_view, double>> features;  ///< What the score comes from, by name.
};

}  // namespace carry::check
