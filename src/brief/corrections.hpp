#pragma once

#include <string>
#include <vector>

#include "carry/base/span.hpp"
#include "carry/check/claim.hpp"
#include "carry/read/note.hpp"

namespace carry::brief {

/// Words that the briefing shows in place of a span of a note; an empty span for a remark beside it.
struct Correction {
  Span span;
  std::string text;
  bool proven = false;
};

/// What is proven untrue gives way to what is true now, since a model that is shown both often believes
/// the wrong one. What is only suspect stays, with a remark. In the order of the text, without overlaps.
std::vector<Correction> corrections_for(const read::Note& note, const std::vector<check::Checked>& claims);

/// A finding's message on one line, naming its commit.
std::string finding_in_brief(const check::Finding& finding);

}  // namespace carry::brief
