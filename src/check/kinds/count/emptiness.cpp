#include "check/kinds/count/emptiness.hpp"

#include <algorithm>

#include "check/kinds/count/recount.hpp"
#include "check/kinds/count/subject.hpp"

namespace carry::check::count_kind {
namespace {

/// Whether nothing but "now" and its like stands between a token and the end of its phrase.
bool ends_phrase_at(const read::Sentence& sentence, size_t token) {
  while (token < sentence.tokens.size() && sentence.covers("figure_now"_cue, token)) ++token;
  if (token == sentence.tokens.size() || sentence.covers("figure_and"_cue, token)) return true;
  return sentence.tokens[token].type == read::Token::Type::mark &&
         sentence.find("count_except"_cue, token) == nullptr;
}

}  // namespace

std::optional<Emptiness> emptiness_in(const read::Sentence& sentence) {
  constexpr size_t longest_subject = 2;  // as in "my inbox"
  for (const read::CueMatch& match : sentence.cues) {
    const bool is_after = match.cue == "count_is_empty"_cue;
    if ((!is_after && match.cue != "count_nothing_in"_cue) ||
        sentence.starting_at(match.cue, match.first) != &match)
      continue;
    const read::Token& token = sentence.tokens[match.first];
    if (token.stance.hedged || token.stance.past || token.quoted || token.in_link) continue;
    if (is_after && match.first > 0 && ends_phrase_at(sentence, match.last))
      return Emptiness{{match.first, match.last},
                       {match.first - std::min(match.first, longest_subject), match.first}};
    for (size_t end = match.last + 1;
         !is_after && end <= std::min(sentence.tokens.size(), match.last + longest_subject); ++end) {
      if (ends_phrase_at(sentence, end)) return Emptiness{{match.first, match.last}, {match.last, end}};
    }
  }
  return std::nullopt;
}

std::optional<Finding> check_emptiness(const Emptiness& emptiness, const read::Sentence& sentence,
                                       const Then& then, Context& context) {
  const size_t last = emptiness.subject.last - 1;
  auto subject = path_named_by(sentence.tokens[last], context.files(then), context);
  // In "the title in `a.csv` is empty" it is not the file that is empty.
  if (emptiness.subject.first < last && emptiness.subject.last == emptiness.words.first &&
      sentence.covers("figure_stop"_cue, last - 1))
    return std::nullopt;
  if (!subject && sentence.covers("count_inbox"_cue, last))
    subject = inbox_named(sentence, emptiness.subject, context.files(then), context);
  if (!subject) return std::nullopt;
  Measure measure{.target = subject->path, .skips_filler = true};
  if (subject->is_file) measure.what = project::is_data_file(subject->path) ? What::rows : What::lines;
  if (is_inbox(*subject)) {
    measure.what = What::messages;
    measure.is_deep = false;
  }
  // A file with a heading, or an inbox of read mail, is empty to its author.
  const bool is_plain = !subject->is_file && !is_inbox(*subject);
  auto found = is_plain ? recount_by({}, measure, then, context) : recount({}, {measure}, then, context);
  if (!found && measure.what != What::lines) {
    measure.is_guess = true;
    found = recount_by({}, measure, then, context);
  }
  if (found) found->correction.reset();
  return found;
}

}  // namespace carry::check::count_kind
