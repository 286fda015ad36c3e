#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "carry/base/span.hpp"
#include "carry/git/types.hpp"

namespace carry::check {

/// A change that bears on a statement. Its text is raw: clean it before it is shown.
struct QuestionEvidence {
  git::Oid commit;      ///< No object for a change that is not committed.
  std::string summary;  ///< The commit's subject.
  std::string path;     ///< The changed file that bears most on the statement; may be empty.
  std::string excerpt;  ///< The telling lines of the message and, marked + or -, of that file's change.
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
};

}  // namespace carry::check
