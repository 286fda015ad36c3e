#include <algorithm>

#include "carry/check/paths.hpp"
#include "carry/read/git_words.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

std::optional<std::string> person_at(const read::Sentence& sentence, size_t i) {
  if (i >= sentence.tokens.size() || sentence.tokens[i].type == read::Token::Type::mark) return std::nullopt;
  std::string name = sentence.tokens[i].folded;
  if (name.ends_with("'s")) name.resize(name.size() - 2);
  if (name.starts_with('@')) name.erase(0, 1);
  for (const Cue other : {"git_word"_cue, "git_filler"_cue, "git_anyone"_cue, "git_owed"_cue,
                          "git_awaits"_cue, "git_asked"_cue, "negation"_cue}) {
    if (sentence.covers(other, i)) return std::nullopt;
  }
  return name.size() > 1 && name.find_first_of("/. ") == std::string::npos ? std::optional(name)
                                                                           : std::nullopt;
}

// The nearest name to one side, past articles and words such as "team".
std::optional<std::string> person_beside(const read::Sentence& sentence, size_t from, bool forwards) {
  for (size_t i = from, steps = 0; i < sentence.tokens.size() && steps < 3;
       i = forwards ? i + 1 : i - 1, ++steps) {
    if (!sentence.covers("git_article"_cue, i) && !sentence.covers("git_role"_cue, i))
      return person_at(sentence, i);
  }
  return std::nullopt;
}

// "security owes a review", "review by alice", "waiting on bob's review", "a security review".
std::optional<std::string> reviewer_in(const read::Sentence& sentence, const read::CueMatch& review) {
  const size_t from = review.first - std::min<size_t>(review.first, 6);
  if (const auto* const owes = sentence.find("git_owes"_cue, from, review.last))
    return person_beside(sentence, owes->first - 1, false);
  if (const auto* const by = sentence.find("git_by"_cue, review.last, review.last + 5))
    return person_beside(sentence, by->last, true);
  if (review.cue != "git_review"_cue) return std::nullopt;
  const bool follows_for = review.first > 0 && is_one_of(sentence.tokens[review.first - 1].folded, "for to");
  return person_beside(sentence, review.first - (follows_for ? 2 : 1), false);
}

// "Still no sign-off from bob", "I asked bob to review", "is with bob for review", or listed under "Blocked
// on".
bool implies_debt(const read::Note& note, const read::Sentence& sentence, const read::CueMatch& review) {
  const size_t from = review.first - std::min<size_t>(review.first, 4);
  if (const auto* const lack = sentence.find("git_lacking"_cue, from, review.first))
    return lack->last + 1 >= review.first && !sentence.has("git_needless"_cue);
  if (const auto* const asked = sentence.find("git_asked"_cue, from, review.first))
    return !read::is_denied(sentence, asked->first) && !sentence.has("git_reviewed"_cue);
  const read::Sentence* const above = review.first <= 2 ? read::introduction_of(note, sentence) : nullptr;
  return above != nullptr && above->tokens.size() <= 4 && above->has("git_owed"_cue) &&
         sentence.stance.work == read::Work::pending;
}

enum class Review { not_meant, owed, given };

Review what_it_says(const read::Note& note, const read::Sentence& sentence, const read::CueMatch& match) {
  const read::Token& token = sentence.tokens[match.first];
  if (!read::is_asserted(token) || sentence.covers("git_other_sense"_cue, match.first))
    return Review::not_meant;
  const read::CueMatch* const owed =
      sentence.find("git_owed"_cue, match.first - std::min<size_t>(match.first, 6), match.last + 3);
  const bool is_owed = owed != nullptr && !read::is_denied(sentence, owed->first) &&
                       sentence.tokens[owed->first].clause == token.clause;
  if (match.cue == "git_review"_cue)
    return is_owed || sentence.covers("git_awaits"_cue, match.first) || implies_debt(note, sentence, match)
               ? Review::owed
               : Review::not_meant;
  if (match.cue != "git_reviewed"_cue) return Review::not_meant;
  if (read::is_denied(sentence, match.first) || (is_owed && owed->first < match.first)) return Review::owed;
  return read::is_conditional(sentence, match.first) ? Review::not_meant : Review::given;
}

// Takes the branch, commit or path that is nearest to the cue.
void take_subject(const read::Note& note, const read::Sentence& sentence, size_t cue, ApprovalClaim& claim) {
  constexpr size_t reach = 10;
  const auto names = read::git_names(note, sentence);
  for (size_t distance = 1; distance <= reach; ++distance) {
    for (const size_t i : {cue + distance, cue - distance}) {
      if (i >= sentence.tokens.size()) continue;
      const read::Token& token = sentence.tokens[i];
      const auto name = std::ranges::find(names, i, &read::GitName::token);
      const auto path = read::read_path(token);
      if (name != names.end() && !read::is_trunk_name(name->text) &&
          (name->sure || token.type == read::Token::Type::code)) {
        (name->type == read::GitName::Type::hash ? claim.hash : claim.branch) = name->text;
        claim.is_sure = name->sure;
      } else if (path && path->sure && !path->is_glob) {
        claim.path = path->path;
      } else {
        continue;
      }
      claim.span = token.span;
      claim.token = i;
      return;
    }
  }
}

}  // namespace

std::optional<ApprovalClaim> recognise_approval(const read::Note& note, size_t index) {
  const read::Sentence& sentence = note.sentences[index];
  for (const read::CueMatch& match : sentence.cues) {
    if (match.cue != "git_review"_cue && match.cue != "git_reviewed"_cue) continue;
    const Review says = what_it_says(note, sentence, match);
    if (says == Review::not_meant || note.is_under(sentence, "git_procedure"_cue)) continue;
    ApprovalClaim claim{{span_of(sentence, match), index, match.first}, says == Review::owed};
    take_subject(note, sentence, match.first, claim);
    const auto reviewer = reviewer_in(sentence, match);
    if (reviewer) claim.reviewer = *reviewer;
    if (reviewer && sentence.has("git_owes"_cue)) claim.is_sure = true;
    if (claim.token != match.first || (reviewer && claim.is_owed)) return claim;
    break;
  }
  return std::nullopt;
}

}  // namespace carry::check::review_kind
