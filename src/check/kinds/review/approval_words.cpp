#include <algorithm>

#include "carry/check/paths.hpp"
#include "carry/read/git_words.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

constexpr size_t debt_reach = 6;  // in tokens, from "owes" or "waiting" to "review"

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
  for (size_t i = from, steps = 0; i < sentence.tokens.size() && steps < read::Reach::beside;
       i = forwards ? i + 1 : i - 1, ++steps) {
    if (!sentence.covers("git_article"_cue, i) && !sentence.covers("git_role"_cue, i))
      return person_at(sentence, i);
  }
  return std::nullopt;
}

bool is_author(const read::Sentence& sentence, size_t token) {
  if (token < sentence.tokens.size() && sentence.covers("git_role"_cue, token)) --token;
  return token < sentence.tokens.size() && sentence.covers("author"_cue, token);
}

// "security owes a review", "review by alice", "waiting on bob's review", "a security review".
std::optional<std::string> reviewer_in(const read::Sentence& sentence, const read::CueMatch& review) {
  const size_t from = review.first - std::min(review.first, debt_reach);
  if (const auto* const owes = sentence.find("git_owes"_cue, from, review.last))
    return is_author(sentence, owes->first - 1) ? std::nullopt
                                                : person_beside(sentence, owes->first - 1, false);
  if (const auto* const by = sentence.find("git_by"_cue, review.last, review.last + read::Reach::near))
    return person_beside(sentence, by->last, true);
  // "Security reviewed `x`", but not "`x` is reviewed".
  const bool has_object =
      review.last < sentence.tokens.size() && sentence.tokens[review.last].type == read::Token::Type::code;
  if (review.cue != "git_review"_cue)
    return has_object && review.first == 1 && !is_author(sentence, 0) ? person_at(sentence, 0) : std::nullopt;
  const bool follows_for = review.first > 0 && is_one_of(sentence.tokens[review.first - 1].folded, "for to");
  return person_beside(sentence, review.first - (follows_for ? 2 : 1), false);
}

// "Still no sign-off from bob", "I asked bob to review", "is with bob for review", or listed under "Blocked
// on".
bool implies_debt(const read::Note& note, const read::Sentence& sentence, const read::CueMatch& review) {
  const size_t from = review.first - std::min<size_t>(review.first, read::Reach::close);
  if (const auto* const lack = sentence.find("git_lacking"_cue, from, review.first))
    return lack->last + 1 >= review.first && !sentence.has("git_needless"_cue);
  if (const auto* const asked = sentence.find("git_asked"_cue, from, review.first))
    return !read::is_denied(sentence, asked->first) && !sentence.has("git_reviewed"_cue);
  const read::Sentence* const above = review.first <= 2 ? read::introduction_of(note, sentence) : nullptr;
  return above != nullptr && above->tokens.size() <= read::longest_label_line && above->has("git_owed"_cue) &&
         sentence.stance.work == read::Work::pending;
}

enum class Telling { not_meant, owed, given };

Telling what_it_says(const read::Note& note, const read::Sentence& sentence, const read::CueMatch& match) {
  const read::Token& token = sentence.tokens[match.first];
  if (!read::is_asserted(token) || sentence.covers("git_other_sense"_cue, match.first))
    return Telling::not_meant;
  const read::CueMatch* const owed = sentence.find(
      "git_owed"_cue, match.first - std::min(match.first, debt_reach), match.last + read::Reach::beside);
  const bool is_owed = owed != nullptr && !read::is_denied(sentence, owed->first) &&
                       sentence.tokens[owed->first].clause == token.clause;
  if (match.cue == "git_review"_cue)
    return is_owed || sentence.covers("git_awaits"_cue, match.first) || implies_debt(note, sentence, match)
               ? Telling::owed
               : Telling::not_meant;
  if (match.cue != "git_reviewed"_cue) return Telling::not_meant;
  if (read::is_denied(sentence, match.first) || (is_owed && owed->first < match.first)) return Telling::owed;
  return read::is_conditional(sentence, match.first) ? Telling::not_meant : Telling::given;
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

// The first word for a review that says whether it is owed or given.
std::pair<const read::CueMatch*, Telling> telling_in(const read::Note& note, const read::Sentence& sentence) {
  for (const read::CueMatch& match : sentence.cues) {
    if (match.cue != "git_review"_cue && match.cue != "git_reviewed"_cue) continue;
    const Telling says = what_it_says(note, sentence, match);
    if (says != Telling::not_meant && !note.is_under(sentence, "git_procedure"_cue)) return {&match, says};
  }
  return {nullptr, Telling::not_meant};
}

}  // namespace

std::optional<Debt> debt_in(const read::Note& note, const read::Sentence& sentence) {
  const auto [review, says] = telling_in(note, sentence);
  if (says != Telling::owed) return std::nullopt;
  const size_t from = review->first - std::min(review->first, debt_reach);
  Debt debt{.reviewer = reviewer_in(sentence, *review).value_or(""),
            .is_further = sentence.find("git_further"_cue, from, review->last) != nullptr};
  const read::CueMatch* const owes = sentence.find("git_owes"_cue, from, review->first);
  if (owes != nullptr && is_author(sentence, owes->first - 1)) debt.is_further = true;
  return debt;
}

std::optional<ApprovalClaim> recognise_approval(const read::Note& note, size_t index) {
  const read::Sentence& sentence = note.sentences[index];
  const read::CueMatch* const review = telling_in(note, sentence).first;
  if (review == nullptr) return std::nullopt;
  ApprovalClaim claim{{span_of(sentence, *review), index, review->first}, debt_in(note, sentence)};
  claim.reviewer = claim.debt ? claim.debt->reviewer : reviewer_in(sentence, *review).value_or("");
  take_subject(note, sentence, review->first, claim);
  claim.is_sure = claim.is_sure || (!claim.reviewer.empty() && sentence.has("git_owes"_cue));
  claim.is_event =
      claim.token > review->first || sentence.find("git_was"_cue, claim.token, review->first) != nullptr;
  const bool has_party = claim.debt && !claim.reviewer.empty();
  return claim.token != review->first || has_party ? std::optional(claim) : std::nullopt;
}

}  // namespace carry::check::review_kind
