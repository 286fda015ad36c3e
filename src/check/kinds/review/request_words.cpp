// What a sentence says of the pull requests and issues that it names.
#include <algorithm>
#include <array>

#include "carry/read/git_words.hpp"
#include "check/kinds/review/request_scope.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

bool may_name_request(const read::Sentence& sentence) {
  return sentence.has("git_request"_cue) ||
         std::ranges::any_of(sentence.tokens, [](const read::Token& token) {
           return token.text.size() > 1 &&
                  (token.type == read::Token::Type::link ||
                   (is_digit(token.text.back()) && token.text.find_first_of("#!R") != std::string::npos));
         });
}

// "Rule #4", "step #4".
bool is_numbering_something_else(const read::Sentence& sentence, const read::GitName& request) {
  if (request.is_issue) return false;
  if (read::cue_before(sentence, request.token, "git_issue"_cue) != nullptr) return true;
  if (request.sure || request.repository || request.token == 0) return false;
  const read::Token& before = sentence.tokens[request.token - 1];
  if (before.type != read::Token::Type::word || before.cell != sentence.tokens[request.token].cell)
    return false;
  const auto is_said = [&](Cue cue) { return sentence.covers(cue, request.token - 1); };
  return std::ranges::none_of(
      std::array{"git_word"_cue, "git_and"_cue, "git_on"_cue, "git_by"_cue, "git_awaits"_cue, "git_merge"_cue,
                 "git_merged"_cue, "git_attend_to"_cue, "git_condition"_cue},
      is_said);
}

// A title, pasted output and "the PR #4 branch" name a request without saying that it is under way.
bool is_aside(const read::Note& note, const read::Sentence& sentence, const read::GitName& request) {
  return read::is_fenced(note, sentence) || note.block_of(sentence).type == read::Block::Type::heading ||
         sentence.starting_at("git_branch"_cue, request.token + 1) != nullptr;
}

// "PR pending", "the PR is open": the request that the note itself travels in.
std::vector<RequestClaim> recognise_unnumbered(const read::Note& note, size_t index) {
  const read::Sentence& sentence = note.sentences[index];
  const read::CueMatch* const noun = sentence.find("git_request"_cue);
  if (noun == nullptr || !read::is_asserted(sentence.tokens[noun->first]) ||
      sentence.tokens[noun->first].negated || read::is_conditional(sentence, noun->first))
    return {};
  if (note.is_under(sentence, "git_procedure"_cue) || sentence.tokens[noun->last - 1].folded.ends_with('s'))
    return {};
  const read::CueMatch* state = read::cue_after(sentence, noun->last, "git_awaits"_cue);
  if (state == nullptr) state = read::cue_after(sentence, noun->last, "git_open"_cue);
  if (state == nullptr || !is_affirmed(sentence, *state) || sentence.tokens[state->first - 1].text == ",")
    return {};
  return {{{{sentence.tokens[noun->first].span.begin, span_of(sentence, *state).end}, index, noun->first}}};
}

// "CI is red", "failing checks".
void read_checks(const read::Sentence& sentence, const RequestScope& scope, RequestClaim& claim) {
  const read::CueMatch* const noun = scope.near("git_checks"_cue);
  if (noun == nullptr) return;
  for (const auto& [cue, mark] : {std::pair("git_failing"_cue, Mark::checks_failing),
                                  std::pair("git_passing"_cue, Mark::checks_passing)}) {
    const read::CueMatch* state = read::cue_after(sentence, noun->last, cue);
    if (state == nullptr) state = sentence.ending_before(cue, noun->first);
    if (state == nullptr && noun->last <= claim.token && sentence.covers("git_on"_cue, noun->last))
      state = read::cue_after(sentence, claim.token + 1, cue);
    if (state != nullptr && read::is_asserted(sentence.tokens[state->first]))
      claim.marks[mark] = !read::is_denied(sentence, state->first);
  }
}

// What only the forge knows: draft, approved, changes requested, checks.
void read_marks(const read::Sentence& sentence, const RequestScope& scope, RequestClaim& claim) {
  for (const auto& [cue, mark] :
       {std::pair("git_draft"_cue, Mark::draft), std::pair("git_approved"_cue, Mark::approved),
        std::pair("git_changes_requested"_cue, Mark::changes_requested)}) {
    const read::CueMatch* const match = scope.said(cue);
    if (match != nullptr && read::is_asserted(sentence.tokens[match->first]) &&
        !read::is_conditional(sentence, match->first)) {
      claim.marks[mark] = !read::is_denied(sentence, match->first);
      claim.is_implied = claim.is_implied || scope.may_not_be_subject(match->first);
    }
  }
  read_checks(sentence, scope, claim);
}

void read_debt(const read::Note& note, const read::Sentence& sentence, const RequestScope& scope,
               RequestClaim& claim) {
  if (scope.near("git_review"_cue) == nullptr || claim.says(Mark::approved) ||
      claim.says(Mark::changes_requested))
    return;
  claim.debt = debt_in(note, sentence);
  if (!claim.debt) return;
  claim.marks.try_emplace(Mark::approved, false);
  claim.marks.try_emplace(Mark::changes_requested, false);
}

// Whether it is open, closed or merged.
void read_life(const read::GitName& name, const read::GitStatement* statement, const RequestScope& scope,
               const read::Token& token, RequestClaim& claim) {
  const bool is_sure = name.sure || name.is_issue || name.repository;
  const bool is_settled = token.stance.past || scope.has("git_merged"_cue) || scope.has("git_closed"_cue);
  const read::CueMatch* const open = token.stance.past ? nullptr : scope.called_open(is_sure);
  if (statement != nullptr && !statement->denied && (open == nullptr || !scope.is_in_title(*open))) {
    claim.marks[Mark::merged] = true;
  } else if (is_sure && scope.is_called_closed()) {
    claim.marks[Mark::open] = false;
    claim.is_implied = scope.may_not_be_subject(scope.said("git_shut"_cue)->first);
    if (statement != nullptr && !statement->implied) claim.marks[Mark::merged] = false;
  } else if (open != nullptr || (!is_settled && scope.is_listed_as_open())) {
    claim.marks[Mark::open] = true;
    claim.is_implied =
        (is_settled && statement == nullptr && token.stance.work == read::Work::done) ||
        (open != nullptr && (scope.tells_of_opening(*open) || scope.may_not_be_subject(open->first)));
  } else if (statement != nullptr) {
    claim.marks[Mark::merged] = false;
    claim.is_implied = statement->implied || scope.may_not_be_subject(statement->token);
  } else {
    claim.is_history = is_settled || token.stance.work == read::Work::done || scope.has("git_was"_cue);
  }
}

}  // namespace

std::vector<RequestClaim> recognise_requests(const read::Note& note, size_t index) {
  const read::Sentence& sentence = note.sentences[index];
  const read::Sentence* const header = note.first_sentence(note.block_of(sentence).header);
  if (!may_name_request(sentence) && (header == nullptr || !header->has("git_request"_cue))) return {};
  const auto names = read::git_names(note, sentence);
  std::vector<const read::GitName*> requests;
  for (const read::GitName& name : names) {
    if (name.type == read::GitName::Type::request) requests.push_back(&name);
  }
  if (requests.empty()) return recognise_unnumbered(note, index);
  const auto statements = read::git_statements(note, sentence, names);
  std::map<const read::GitName*, const read::GitStatement*> said_of;
  for (const read::GitStatement& statement : statements) {
    for (const read::GitName* subject : statement.subjects) {
      if (statement.about == read::GitStatement::About::merging && !subject->is_issue)
        said_of.try_emplace(subject, &statement);
    }
  }
  std::vector<RequestClaim> claims;
  for (size_t i = 0; i < requests.size(); ++i) {
    const read::GitName& name = *requests[i];
    const read::Token& token = sentence.tokens[name.token];
    if (token.stance.example || token.quoted || is_numbering_something_else(sentence, name)) continue;
    const RequestScope scope(note, sentence, requests, i);
    RequestClaim claim{{name.span, index, name.token}, name.text, name.repository, name.is_issue};
    claim.is_of_gitlab = contains(token.text, "!") || contains(token.text, "/merge_requests/") ||
                         token.folded.starts_with("mr") || scope.has("git_gitlab_request"_cue);
    read_life(name, said_of[&name], scope, token, claim);
    if (claim.marks.empty() && !name.sure && !name.is_issue) continue;
    claim.is_history = claim.is_history || (claim.marks.empty() && is_aside(note, sentence, name));
    if (name.is_issue) {
      if (claim.marks.empty() && token.stance.work == read::Work::pending && !claim.is_history)
        claim.is_implied = true;
      if (claim.is_implied) claim.marks.try_emplace(Mark::open, true);
    } else if (!claim.says(Mark::merged) && !claim.says(Mark::open, false) && !token.stance.past &&
               !scope.has("git_was"_cue)) {
      read_marks(sentence, scope, claim);
      read_debt(note, sentence, scope, claim);
    }
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace carry::check::review_kind
