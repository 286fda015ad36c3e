#pragma once

#include <string>
#include <vector>

#include "carry/base/span.hpp"
#include "carry/check/report.hpp"

namespace carry::brief {

/// What the briefing adds to a note's words. It takes none of them away.
struct Remark {
  enum class Sort { untrue, suspect, standing };
  Span span;  ///< The words that are struck through; empty for a remark that only follows them.
  std::string text;
  Sort sort = Sort::untrue;
};

/// Untrue words are struck through, with what is true right behind them. A true value is never put into the
/// author's sentence, where it would seem approved or decided. In the order of the text, without overlaps.
std::vector<Remark> remarks_on(const check::NoteReport& note);

/// A finding's message on one line, naming its commit.
std::string finding_in_brief(const check::Finding& finding);

/// Words of a note on one line, without emphasis marks, cut to quote them.
std::string words_in_brief(const read::Note& note, Span words);

}  // namespace carry::brief
